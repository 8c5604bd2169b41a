import { compareText, entry, memoize } from "../common/collections";
import type { Lane } from "../model/rows";
import { ActionPacker, type PackedActions } from "./actions";
import { type Harvest, harvest, type Reading, RowReader } from "./row-reader";
import type { Raw } from "./sqlite/connection";
import { isNotBefore, isNull } from "./sqlite/filters";
import { readText } from "./values";
import type { View } from "./view";

export type PackedLane = Omit<Lane, "actions"> & { actions: PackedActions };
type OpenLane = Omit<Lane, "actions"> & { actions: ActionPacker };

/** The three names come as one string, which is one look-up per row. No name holds a NUL. */
const SEPARATOR = "\0";

export function readEngagements(view: View, reading: Reading): Harvest<PackedLane> {
  const { db, from, now, today } = reading;
  const reader = new RowReader("engagements", view, reading);
  const names = reader.mapped(["platform", "account", "kind"]).map((column) => `ifnull(${column}, '')`);
  const target = reading.wants("engagements.target") ? reader.mapped(["target"]) : [];

  const lanes = new Map<string, OpenLane>();
  /** The lane's actions, or else the columns that lack a name. */
  const laneOf = memoize((spelling: Raw): ActionPacker | string[] => {
    const [platform, account = null, ...rest] = String(spelling).split(SEPARATOR).map(reader.fold);
    const kind = rest.length === 1 && rest[0];
    if (!platform || !kind) return [...(platform ? [] : ["platform"]), ...(kind ? [] : ["kind"])];
    const open = (): OpenLane => ({
      entity: "engagement",
      platform,
      account,
      kind,
      actions: new ActionPacker(),
    });
    return entry(lanes, [platform, account, kind].join(SEPARATOR), open).actions;
  });

  let seen = 0;
  reader.each(
    ["id", "created_at", names.join(" || char(0) || "), ...target],
    () => [isNotBefore(db, view, "created_at", from), isNull("created_at")],
    (rawId, createdAt, spelling, subject = null) => {
      const id = reader.id(rawId);
      const at = reader.pastTime("created_at", createdAt, "required");
      if (at === null || at < from || at > now) return;
      if (at >= today) seen++;
      const lane = laneOf(spelling);
      if (Array.isArray(lane)) for (const column of lane) reader.required(column, null);
      else if (id !== null) lane.add(id, at, readText(subject));
    },
  );
  const sorted = [...lanes]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, lane]) => ({ ...lane, actions: lane.actions.finish() }));
  return harvest(reader, sorted, seen);
}
