import type { Data, Finding } from "../check/check";
import type { Entity, Rows } from "../check/rows";
import { inSnapshot, unreadable } from "./connection";
import { queryCustom } from "./custom";
import { readEngagements } from "./engagements";
import { availableData, comparableCounts, openViews, type SourceSpec } from "./mapping";
import { readPosts } from "./posts";
import type { Harvest, Reading } from "./row-reader";
import { readRuns } from "./runs";
import { tallyRuns } from "./tally";
import { blamingSql, SqlMistake, type View } from "./view";

export interface Request extends Pick<Reading, "from" | "now" | "today"> {
  /** What the checks will need, given what there is. */
  wanted(available: Set<Data>): Set<string>;
  /** The entities that the suite is about. */
  judges: Entity[];
  custom: { name: string; sql: string }[];
}

export interface Snapshot {
  rows: Omit<Rows, "unsettledEffects">;
  seen: Record<Entity, number>;
  available: Set<Data>;
  /** The targets of runs and posts with a bad value. */
  unreadable: Set<string>;
  custom: Map<string, Finding[] | Error>;
}

/** Reads all that a run needs from the source, at one moment. */
export function readSnapshot(spec: SourceSpec, request: Request): Snapshot {
  return inSnapshot(spec.path, (db) => {
    const views = openViews(db, spec);
    const available = availableData(views);
    if (!request.judges.some((entity) => views[entity]) && request.custom.length === 0) {
      throw unreadable(
        `${spec.configName} sets ${request.judges.join(", ")} to false, so nothing can be checked; mend [source]`,
      );
    }
    const wanted = request.wanted(available);
    const reading: Reading = {
      ...request,
      db,
      zone: spec.mappings.timezone,
      wants: (data) => wanted.has(data),
    };
    const counts = wanted.has("runs.counts") ? comparableCounts(available) : [];

    const read = <Row>(entity: Entity, reader: (view: View) => Harvest<Row>): Harvest<Row> => {
      const view = views[entity];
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
      unreadable: new Set([
        ...runs.badIds.map((id) => `run/${id}`),
        ...posts.badIds.map((id) => `post/${id}`),
      ]),
      custom: new Map(request.custom.map(({ name, sql }) => [name, queryCustom(db, name, sql)])),
    };
  });
}
