import { compareText, entry, memoize } from "../common/collections";
import type { Lane } from "../model/rows";
import { ActionPacker, type PackedActions } from "./actions";
import type { Reading } from "./reading";
import type { RowReader } from "./row-reader";
import { type Filter, type Raw, SEPARATOR } from "./session";
import { readText } from "./values";

export type PackedLane = Omit<Lane, "actions"> & { actions: PackedActions };
type OpenLane = Omit<Lane, "actions"> & { actions: ActionPacker };

/** There may be millions, so they go straight into their lanes, and no row becomes an object. */
export async function readEngagements(
  reader: RowReader<"engagements">,
  { session, view, wanted, from, now, today }: Reading,
): Promise<{ lanes: PackedLane[]; today: number }> {
  const lanes = new Map<string, OpenLane>();
  /** The three names come as one text, which is one look-up per row. It gives the columns that lack a name, if any. */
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

  const columns = [
    "id",
    "created_at",
    ["platform", "account", "kind"],
    ...(wanted.has("engagements.target") ? ["target"] : []),
  ];
  const filters: Filter[] = [
    { is: "not before", column: "created_at", time: from },
    { is: "null", columns: ["created_at"] },
  ];
  let seen = 0;
  await session.scan(
    { view, columns, filters: Number.isFinite(from) ? filters : undefined },
    (rawId, createdAt, spelling, subject = null) => {
      const id = reader.id(rawId);
      const at = reader.past("created_at", createdAt);
      if (at === null) return reader.requireValue("created_at", createdAt);
      if (at < from || at > now) return;
      if (at >= today) seen++;
      const lane = laneOf(spelling);
      if (Array.isArray(lane)) for (const column of lane) reader.requireValue(column, null);
      else if (id !== null) lane.add(id, at, readText(subject));
    },
  );
  const sorted = [...lanes].sort(([a], [b]) => compareText(a, b));
  return { lanes: sorted.map(([, lane]) => ({ ...lane, actions: lane.actions.finish() })), today: seen };
}
