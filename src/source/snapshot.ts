import { progress } from "../common/progress";
import type { Data } from "../model/check";
import type { Entity, Rows } from "../model/rows";
import { type PackedLane, readEngagements } from "./engagements";
import { availableData, comparableCounts, openViews, type SourceSpec, zoneOf } from "./mapping";
import { readPosts } from "./posts";
import type { Harvest, Reading } from "./row-reader";
import { readRuns } from "./runs";
import { type Connection, unreadable } from "./sqlite/connection";
import { tallyRuns } from "./tally";
import { blamingSql, SqlMistake, type View } from "./view";

export interface Request extends Pick<Reading, "from" | "now" | "today" | "clock"> {
  /** What the checks will need. */
  wanted: Set<string>;
}

export interface Snapshot {
  rows: Pick<Rows, "runs" | "posts" | "badColumns"> & { engagements: PackedLane[] };
  seen: Record<Entity, number>;
  available: Set<Data>;
  /** The targets of runs and posts with a bad value. */
  unreadable: Set<string>;
}

/** Reads all that the built-in checks need from the source. */
export function readSnapshot(db: Connection, spec: SourceSpec, { wanted, ...request }: Request): Snapshot {
  const views = openViews(db, spec);
  const available = availableData(views);
  const reading: Reading = { ...request, db, zone: zoneOf(spec), wants: (data) => wanted.has(data) };
  const counts = wanted.has("runs.counts") ? comparableCounts(available) : [];

  const read = <Row>(entity: Entity, reader: (view: View) => Harvest<Row>): Harvest<Row> => {
    const view = views[entity];
    progress(`reading ${entity}`);
    try {
      return view ? blamingSql(() => reader(view)) : { rows: [], seen: 0, badColumns: [], badIds: [] };
    } catch (error) {
      if (!(error instanceof SqlMistake)) throw error;
      throw unreadable(
        `${spec.configName}: source.${entity} cannot be read: ${error.message}; mend its SELECT`,
      );
    }
  };
  const runs = read("runs", (view) => readRuns(view, counts, reading));
  const engagements = read("engagements", (view) => readEngagements(view, reading));
  const posts = read("posts", (view) => readPosts(view, reading));
  if (counts.length > 0) tallyRuns(reading, views, counts, runs.rows);

  return {
    rows: {
      runs: runs.rows,
      engagements: engagements.rows,
      posts: posts.rows,
      badColumns: [runs, engagements, posts].flatMap(({ badColumns }) => badColumns),
    },
    seen: { runs: runs.seen, engagements: engagements.seen, posts: posts.seen },
    available,
    unreadable: new Set([...runs.badIds.map((id) => `run/${id}`), ...posts.badIds.map((id) => `post/${id}`)]),
  };
}
