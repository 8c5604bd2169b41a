import { DAY } from "../time/duration";

/** How a run's time stands to those of its suite's recorded runs. */
export interface Timeline {
  /** The latest that is not ahead of the real clock, other than this run's own earlier attempt. */
  lastRun: number | undefined;
  /** One of them is dated after this run, and not ahead of the real clock. */
  isOvertaken: boolean;
  /** Those that are ahead of the real clock: how many, the earliest, and how many others were recorded since. */
  ahead: { runs: number; earliest: number | null; runsSince: number };
}

/** Where runs are dated ahead of the clock, either their clock was wrong or ours is. The majority is believed. */
export function doubtsClock({ ahead }: Pick<Timeline, "ahead">): boolean {
  return ahead.runs > ahead.runsSince;
}

/** Whether a stray run or two were so plainly misdated that what they saw of the future is to be forgotten. */
export function disownsFuture(timeline: Timeline, now: number): boolean {
  const { runs, earliest } = timeline.ahead;
  return (
    !timeline.isOvertaken && !doubtsClock(timeline) && runs <= 2 && earliest !== null && earliest > now + DAY
  );
}
