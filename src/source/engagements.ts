import { compareText, entry, memoize } from "../common/collections";
import { columnNames } from "../model/columns";
import { addAction, emptyLane, type LaneName, type PackedLane } from "../model/lane";
import type { Count, Engagement } from "../model/rows";
import type { Reading } from "./reading";
import { RowReader } from "./row-reader";
import { type Filter, type Raw, SEPARATOR } from "./session";
import { COUNT_OF_KIND, type Tally, weightOf } from "./tally";
import { readText } from "./values";

/** They come as one text, which is one look-up per row. */
const NAMES = ["platform", "account", "kind", "status"];
/** A check that wants any other column is given whole rows. */
const ALWAYS_READ = [...NAMES, "id", "created_at", "run_id", "target", "error"];

export interface Engagements {
  lanes: PackedLane[];
  engagements: Engagement[];
  today: number;
}

/** What follows from an engagement's names and status. */
interface Place {
  name: LaneName;
  word: string | null;
  /** The columns that lack a name. */
  lacking: string[];
  /** Only for one that went well. */
  lane: PackedLane | undefined;
  count: Count | undefined;
  weight: number;
}

/** There may be millions, so those that went well go straight into their lanes, and none becomes an object. */
export async function readEngagements(
  reader: RowReader<"engagements">,
  reading: Reading<"engagements">,
  tally: Tally | undefined,
): Promise<Engagements> {
  const { session, view, wanted, from, now, today } = reading;
  const lanes = new Map<string, PackedLane>();
  const placeOf = memoize((spelling: Raw) =>
    placeFor(String(spelling).split(SEPARATOR).map(reader.fold), reading, lanes),
  );
  const ifWanted = (column: string): string | null =>
    view.columns.has(column) && wanted.has(`engagements.${column}`) ? column : null;
  const columns = ["id", "created_at", NAMES, tally ? "run_id" : null, ifWanted("target"), ifWanted("error")];
  const window: Filter[] = [
    { is: "not before", column: "created_at", time: from },
    { is: "null", columns: ["created_at"] },
  ];
  const filters = Number.isFinite(from) ? window.concat(tally?.filter ?? []) : undefined;

  const failed: Partial<Engagement>[] = [];
  let seen = 0;
  await session.scan(
    { view, columns: columns.slice(0, columns.findLastIndex(Boolean) + 1), filters },
    (rawId, createdAt, spelling, runId = null, target = null, error = null) => {
      const id = reader.id(rawId);
      const at = reader.past("created_at", createdAt);
      const place = placeOf(spelling);
      if (place.count) tally?.add(runId, place.count, place.weight);
      if (at === null) return reader.requireValue("created_at", createdAt);
      if (at < from || at > now) return;
      if (at >= today) seen++;
      if (place.lane && id !== null) return addAction(place.lane, id, at, readText(target));
      for (const column of place.lacking) reader.requireValue(column, null);
      if (reader.status(place.word) !== "failed" || id === null || place.lacking.length > 0) return;
      failed.push({
        ...place.name,
        id,
        created_at: at,
        status: "failed",
        target: readText(target),
        error: reader.error(error),
      });
    },
  );

  const wantsWholeRows = columnNames("engagements").some(
    (column) => !ALWAYS_READ.includes(column) && ifWanted(column),
  );
  return {
    lanes: [...lanes].sort(([a], [b]) => compareText(a, b)).map(([, lane]) => lane),
    engagements: wantsWholeRows ? await readWholeRows(reading, filters) : (failed as Engagement[]),
    today: seen,
  };
}

function placeFor(names: (string | null)[], { vocabulary }: Reading, lanes: Map<string, PackedLane>): Place {
  const [platform, account = null, kind, word = null, ...rest] = names;
  const status = word === null ? "ok" : vocabulary.get(word);
  const lacking = [...(platform ? [] : ["platform"]), ...(kind && rest.length === 0 ? [] : ["kind"])];
  const name: LaneName = { entity: "engagement", platform: String(platform), account, kind: String(kind) };
  const isSound = status === "ok" && lacking.length === 0;
  const lane = isSound
    ? entry(lanes, [platform, account, kind].join(SEPARATOR), () => emptyLane(name))
    : undefined;
  return { name, word, lacking, lane, count: COUNT_OF_KIND.get(name.kind), weight: weightOf(status, "ok") };
}

async function readWholeRows(
  reading: Reading<"engagements">,
  filters: Filter[] | undefined,
): Promise<Engagement[]> {
  const rows: Engagement[] = [];
  await new RowReader(reading).each(filters, (row) => {
    const { id, platform, kind, created_at } = row;
    if (id !== null && platform && kind && created_at !== null && created_at <= reading.now)
      rows.push(row as Engagement);
  });
  return rows;
}
