import type { Verdict } from "../model/finding";
import type { Why } from "../model/results";
import { rowOf } from "../model/rows";
import type { Day } from "../time/day";
import { earlierDay } from "../time/day";
import { WEEK } from "../time/duration";
import { doubtsClock, type Timeline } from "./clock";
import type { ChangeType, Life } from "./life";

/** A finding whose error is worded anew at every run must not grow without end. */
const MOST_CAUSES = 50;

/** What a run knows about one finding. */
export type Knowledge =
  | { is: "found"; verdict: Verdict /** False for an old event that was dug up. */; isNews: boolean }
  | { is: "fine"; why: Why }
  | { is: "not judged" };

/** The run that knows it. */
export interface Moment {
  suite: string;
  run: number;
  now: number;
  day: Day;
  /** When the suite ran before. */
  lastRun: number | undefined;
  /** A later run has been recorded, so this one may add findings but not overrule that. */
  isOvertaken: boolean;
  /** The suite's runs that are dated ahead of this one's clock. An outside caller's are not looked at. */
  ahead?: Timeline["ahead"];
}

export interface Step {
  life: Life;
  change?: ChangeType;
}

/** A finding's next state. For one that has no life yet, `stored` is the id that it is to get. */
export function step(stored: Life | number, knowledge: Knowledge, moment: Moment): Step {
  if (knowledge.is === "found") return stepFound(stored, knowledge, moment);
  const life = stored as Life;
  if (knowledge.is === "not judged" || life.status !== "open" || moment.isOvertaken) return { life };
  if (life.kind !== "state") return { life: { ...life, status: "passed" } };
  return {
    life: { ...life, status: "resolved", why: knowledge.why, changedBy: moment.run, ack: null },
    change: "resolved",
  };
}

function stepFound(
  stored: Life | number,
  { verdict, isNews }: Knowledge & { is: "found" },
  moment: Moment,
): Step {
  const { kind, cause, labels, at = null, extent = null } = verdict;
  const { now, day, run, ahead } = moment;
  const isInDoubt = kind === "state" && ahead !== undefined && doubtsClock({ ahead });
  const fresh: Life = {
    id: typeof stored === "number" ? stored : stored.id,
    findingId: verdict.findingId,
    suite: moment.suite,
    check: verdict.check,
    target: verdict.target,
    kind,
    status: kind === "state" || kind === "transient" ? "open" : "passed",
    labels,
    causes: kind === "state" ? [cause] : [],
    extent,
    happenedAt: at,
    firstDay: day,
    openedAt: now,
    lastSeen: isNews ? now : (at ?? now),
    changedBy: run,
    why: null,
    ack: null,
  };
  if (typeof stored === "number") return { life: fresh, change: "opened" };

  const firstDay = isInDoubt ? stored.firstDay : earlierDay(stored.firstDay, day);
  if (moment.isOvertaken) return { life: { ...stored, firstDay } };
  if (hasEnded(stored, moment))
    return { life: kind === "event" ? fresh : { ...fresh, firstDay }, change: "opened" };
  if (kind === "event") return { life: { ...stored, labels, happenedAt: at } };

  const causes = [...new Set([...stored.causes, ...fresh.causes])].slice(-MOST_CAUSES);
  const life = { ...fresh, causes, ...datesOf(stored, moment, isInDoubt) };
  const hasNewCause = stored.causes.length > 0 && !stored.causes.includes(cause);
  const hasGrown = extent !== null && stored.extent !== null && extent > stored.extent;
  if (hasNewCause || hasGrown) return { life, change: "changed" };
  return { life: { ...life, changedBy: stored.changedBy, ack: stored.ack } };
}

/** Whether finding it again is a return, and not more of the same. */
function hasEnded(life: Life, { now, lastRun = 0 }: Moment): boolean {
  if (life.status !== "passed") return life.status === "resolved";
  // A clock that was ahead saw slots go by that were still to come. It cannot have seen rows that way.
  if (life.kind === "event") return life.openedAt > now && !rowOf(life.target);
  return life.lastSeen < now - WEEK && life.lastSeen < lastRun;
}

/** The dates of a finding that is seen again. A doubted clock moves none, and a believed one mends those of one ahead. */
function datesOf(
  { firstDay, openedAt, lastSeen }: Life,
  { now, day }: Moment,
  isInDoubt: boolean,
): Partial<Life> {
  if (isInDoubt) return { firstDay, openedAt, lastSeen };
  return { firstDay: earlierDay(firstDay, day), openedAt: Math.min(openedAt, now) };
}
