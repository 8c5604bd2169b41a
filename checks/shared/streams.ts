import { hash } from "node:crypto";
import { groupBy } from "../../src/common/collections";
import type { Data } from "../../src/model/check";
import { type Labels, labelsOf, nameOf } from "../../src/model/finding";
import type { Lane } from "../../src/model/lane";
import type { Rows, Run } from "../../src/model/rows";
import { foldName } from "../../src/text/unicode";
import { allLanes } from "./lanes";
import { pathOf } from "./names";
import { POST_TIMES } from "./posts";
import { HISTORY } from "./usual";

/** Something that happens again and again: a phase's runs, or one kind of thing that an account does. */
export interface Stream {
  target: string;
  name: string;
  labels: Labels;
  /** Such as "run" or "comment". */
  noun: string;
  /** In order, and never empty. */
  times: number[];
  lane?: Lane;
}

export const STREAM_DATA: Data[] = ["runs", "engagements", ...POST_TIMES];

/** The runs of each phase and account, in order. A skipped run did nothing, and is left out. */
export function byPhase(runs: Run[]): [Run, ...Run[]][] {
  const phases = groupBy(
    runs.filter(({ status }) => status !== "skipped"),
    ({ phase }) => foldName(phase),
  );
  return [...phases.values()].flatMap(
    (group) => [...groupBy(group, ({ account }) => account).values()] as [Run, ...Run[]][],
  );
}

export function phaseTarget({ phase, account }: Run): string {
  return account === null ? pathOf("phase", phase) : pathOf("phase", phase, account);
}

export function streamsOf(rows: Rows, from: number, now: number): Stream[] {
  const phases = byPhase(rows.runs).map((runs): Stream => {
    const last = runs.at(-1) as Run;
    const times = runs.map((run) => run.started_at).filter((time) => time >= from);
    return { target: phaseTarget(last), name: nameOf(last), labels: labelsOf(last), noun: "run", times };
  });
  const lanes = allLanes(rows, from).map((lane): Stream => {
    const target = pathOf("lane", lane.platform, lane.account, lane.kind);
    return {
      target,
      name: nameOf(lane),
      labels: labelsOf(lane),
      noun: lane.kind,
      times: lane.timesIn(from, now),
      lane,
    };
  });
  return [...phases, ...lanes].filter(({ times }) => times.length > 0);
}

/** Enough for a daily job's five weeks. */
const MOST_REMEMBERED = 40;

/** The times of the streams that have few, by a digest of the target, since a name may hold a secret. */
export type SparseTimes = Record<string, number[]>;

/**
 * The streams with the times that were seen before, and the times to remember next. Without them, a weekly
 * job whose rows are pruned after a fortnight would never have enough history.
 */
export function withEarlierTimes(
  read: Stream[],
  earlier: SparseTimes = {},
): { streams: Stream[]; sparse: SparseTimes } {
  const sparse: SparseTimes = {};
  const streams = read.map((stream): Stream => {
    if (stream.times.length > MOST_REMEMBERED) return stream;
    const key = hash("sha256", stream.target).slice(0, 16);
    const [last, inRows] = [stream.times.at(-1) as number, new Set(stream.times)];
    const lost = (earlier[key] ?? []).filter((time) => time < last && !inRows.has(time));
    const times = [...lost, ...stream.times].sort((a, b) => a - b);
    sparse[key] = times.filter((time) => time >= last - HISTORY).slice(-MOST_REMEMBERED);
    return { ...stream, times };
  });
  return { streams, sparse };
}

/** When anything was last done. Where all that was read is skipped or failed, it was before the first of those. */
export function lastWork(rows: Rows, streams: Stream[], now: number, seenBefore = 0): number | undefined {
  // A recent row may have been skipped, so only one too old to be read is taken on trust.
  const unread = Object.values(rows.census).flatMap(({ newest }) =>
    newest && newest < now - HISTORY ? newest : [],
  );
  const last = [...streams.map(({ times }) => times.at(-1) as number), ...unread, seenBefore].reduce(
    (latest, time) => (time > latest && time <= now ? time : latest),
    0,
  );
  return last || (rows.runs[0]?.started_at ?? rows.engagements[0]?.created_at);
}
