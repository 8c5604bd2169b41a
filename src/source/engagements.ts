import { compareText, entry, memoize } from "../common/collections";
import { columnNames } from "../model/columns";
import { addAction, emptyLane, type PackedLane } from "../model/lane";
import type { Engagement } from "../model/rows";
import type { Reading } from "./reading";
import { RowReader } from "./row-reader";
import { type Filter, type Raw, SEPARATOR } from "./session";
import { readText } from "./values";

/** What a lane holds of its engagements. A check that wants any other column is given whole rows. */
const IN_LANES = ["id", "run_id", "platform", "account", "kind", "target", "created_at", "status", "error"];

export interface Engagements {
  lanes: PackedLane[];
  engagements: Engagement[];
  today: number;
}

/** There may be millions, so those that went well go straight into their lanes, and none becomes an object. */
export async function readEngagements(
  reader: RowReader<"engagements">,
  reading: Reading<"engagements">,
): Promise<Engagements> {
  const { session, view, vocabulary, wanted, from, now, today } = reading;
  const lanes = new Map<string, PackedLane>();
  /** The names and the status come as one text, which is one look-up per row. */
  const placeOf = memoize((spelling: Raw) => {
    const [platform, account = null, kind, word = null, ...rest] = String(spelling)
      .split(SEPARATOR)
      .map(reader.fold);
    const status = word === null ? "ok" : vocabulary.get(word);
    const lacking = [...(platform ? [] : ["platform"]), ...(kind && rest.length === 0 ? [] : ["kind"])];
    const name = { entity: "engagement", platform: String(platform), account, kind: String(kind) } as const;
    const isSound = status === "ok" && lacking.length === 0;
    const lane = isSound
      ? entry(lanes, [platform, account, kind].join(SEPARATOR), () => emptyLane(name))
      : undefined;
    return { lane, name, lacking, status, word };
  });

  const engagements: Engagement[] = [];
  const [withTargets, withErrors] = ["target", "error"].map(
    (column) => view.columns.has(column) && wanted.has(`engagements.${column}`),
  );
  const columns = [
    "id",
    "created_at",
    ["platform", "account", "kind", "status"],
    withTargets ? "target" : null,
    withErrors ? "error" : null,
  ];
  const window: Filter[] = [
    { is: "not before", column: "created_at", time: from },
    { is: "null", columns: ["created_at"] },
  ];
  const filters = Number.isFinite(from) ? window : undefined;
  let seen = 0;
  await session.scan(
    { view, columns: columns.slice(0, columns.findLastIndex(Boolean) + 1), filters },
    (rawId, createdAt, spelling, target = null, error = null) => {
      const id = reader.id(rawId);
      const at = reader.past("created_at", createdAt);
      if (at === null) return reader.requireValue("created_at", createdAt);
      if (at < from || at > now) return;
      if (at >= today) seen++;
      const place = placeOf(spelling);
      if (place.lane && id !== null) return addAction(place.lane, id, at, readText(target));
      for (const column of place.lacking) reader.requireValue(column, null);
      if (reader.status(place.word) !== "failed" || id === null || place.lacking.length > 0) return;
      const row: Partial<Engagement> = {
        ...place.name,
        id,
        created_at: at,
        status: "failed",
        target: readText(target),
        error: readText(error),
      };
      engagements.push(row as Engagement);
    },
  );
  const wantsWholeRows = columnNames("engagements").some(
    (column) => !IN_LANES.includes(column) && wanted.has(`engagements.${column}`),
  );
  if (wantsWholeRows) {
    engagements.length = 0;
    await new RowReader(reading).each(filters, (row) => {
      if (row.id !== null && row.platform && row.kind && row.created_at !== null && row.created_at <= now)
        engagements.push(row as Engagement);
    });
  }
  const sorted = [...lanes].sort(([a], [b]) => compareText(a, b)).map(([, lane]) => lane);
  return { lanes: sorted, engagements, today: seen };
}
