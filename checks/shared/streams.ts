import { groupBy } from "../../src/common/collections";
import type { Data } from "../../src/model/check";
import { type Labels, labelsOf, nameOf } from "../../src/model/finding";
import type { Lane } from "../../src/model/lane";
import type { Rows, Run } from "../../src/model/rows";
import { foldName } from "../../src/text/unicode";
import { allLanes } from "./lanes";
import { pathOf } from "./names";
import { POST_TIMES } from "./posts";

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
