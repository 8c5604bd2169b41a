import { progress } from "../common/progress";
import type { Data } from "../model/check";
import type { Entity } from "../model/columns";
import type { Id } from "../model/id";
import type { PackedLane } from "../model/lane";
import { linkOf, type RowFate, type Rows } from "../model/rows";
import { vocabularyOf } from "../model/statuses";
import type { WallClock } from "../time/zone";
import { takeCensus } from "./census";
import { readEngagements } from "./engagements";
import { readFates } from "./fates";
import {
  availableData,
  blamingMapping,
  comparableCounts,
  openViews,
  type SourceSpec,
  zoneOf,
} from "./mapping";
import { readPosts } from "./posts";
import { PRESETS } from "./presets/presets";
import type { Reading, Request } from "./reading";
import { RowReader } from "./row-reader";
import { readRuns } from "./runs";
import type { Session } from "./session";
import { Tally, tallyPosts } from "./tally";

export interface Snapshot
  extends Pick<
    Rows,
    "runs" | "olderRuns" | "engagements" | "posts" | "census" | "badColumns" | "uncertainTimes"
  > {
  lanes: PackedLane[];
  /** Today's runs and engagements, and all posts. */
  seen: Record<Entity, number>;
  available: Set<Data>;
  fates: Partial<Record<Entity, Map<Id, RowFate>>>;
}

/** Reads all that the built-in checks need from the source. */
export async function readSnapshot(session: Session, spec: SourceSpec, request: Request): Promise<Snapshot> {
  const { wanted, today } = request;
  const views = await openViews(session, spec);
  const snapshot: Snapshot = {
    runs: [],
    olderRuns: new Map(),
    lanes: [],
    engagements: [],
    posts: [],
    census: {},
    badColumns: [],
    uncertainTimes: new Set(),
    seen: { runs: 0, engagements: 0, posts: 0 },
    available: availableData(views),
    fates: {},
  };
  const countsFrom = wanted.get("runs.counts");
  const links: string[] = comparableCounts(snapshot.available).map(linkOf);
  const tallyFor = (entity: Entity): Tally | undefined =>
    countsFrom !== undefined && links.includes(`${entity}.run_id`)
      ? new Tally(snapshot.runs, countsFrom)
      : undefined;

  async function read<Of extends Entity>(
    entity: Of,
    readRows: (reader: RowReader<Of>, reading: Reading<Of>) => Promise<void>,
  ): Promise<void> {
    const view = views[entity];
    if (!view) return;
    const from = Math.min(today, wanted.get(entity) ?? today);
    const reading = {
      ...request,
      session,
      entity,
      view,
      from,
      zone: notingDoubts(zoneOf(spec), snapshot.uncertainTimes),
      readError: PRESETS[spec.preset ?? ""]?.readError,
      vocabulary: vocabularyOf(entity, spec.statuses[entity]),
    };
    const reader = new RowReader(reading);
    progress(`reading ${entity}`);
    await blamingMapping(entity, spec, async () => {
      await readRows(reader, reading);
      snapshot.census[entity] = await takeCensus(reading, reader.newest);
    });
    snapshot.badColumns.push(...reader.badColumns.values());
  }

  await read("runs", async (reader, reading) => {
    Object.assign(snapshot, await readRuns(reader, reading));
    snapshot.seen.runs = snapshot.runs.filter((run) => run.started_at >= today).length;
    snapshot.fates.runs = await readFates(reading, snapshot.runs, reader.badIds);
  });
  await read("engagements", async (reader, reading) => {
    const { today: seen, ...rows } = await readEngagements(reader, reading, tallyFor("engagements"));
    Object.assign(snapshot, rows);
    snapshot.seen.engagements = seen;
  });
  await read("posts", async (reader, reading) => {
    snapshot.posts = await readPosts(reader, reading);
    const tally = tallyFor("posts");
    if (tally) await tallyPosts(reading, tally);
    snapshot.seen.posts = await session.count(reading.view);
    snapshot.fates.posts = await readFates(reading, snapshot.posts, reader.badIds);
  });
  return snapshot;
}

/** A time with no zone in the hour that the clocks repeat could be either of two. */
function notingDoubts(zone: WallClock, uncertain: Set<number>): WallClock {
  return {
    instantsOf(wallTime) {
      const instants = zone.instantsOf(wallTime);
      if (instants.length > 1) uncertain.add(instants[0] as number);
      return instants;
    },
  };
}
