import { hasLabels, type Kind, type Labels } from "../model/finding";
import type { Why } from "../model/results";
import type { Day } from "../time/day";
import { WEEK } from "../time/duration";

/** Only a state is ever resolved. Any other kind has passed once it no longer holds. */
export type Status = "open" | "resolved" | "passed";

export type ChangeType = "opened" | "changed" | "acknowledged" | "resolved";

export interface Acknowledgement {
  /** Null for ever. */
  until: number | null;
  reason: string | null;
}

/** All that is remembered of one finding from run to run. */
export interface Life {
  id: number;
  findingId: string;
  suite: string;
  check: string;
  target: string;
  kind: Kind;
  status: Status;
  /** Null where it is not known, which then agrees with whatever is found next. */
  labels: Labels | null;
  /** Those that it has shown since it opened. Empty where that is not known. */
  causes: string[];
  extent: number | null;
  /** When an event happened, if that is known. */
  happenedAt: number | null;
  /** The day of the first run that reported it. */
  firstDay: Day;
  openedAt: number;
  lastSeen: number;
  /** The run that last opened, changed or resolved it, so that its retry can say the same. */
  changedBy: number;
  why: Why | null;
  ack: Acknowledgement | null;
}

export function isAcked({ ack }: Pick<Life, "ack">, now: number): boolean {
  return ack !== null && (ack.until === null || ack.until > now);
}

/** What is still worth telling someone who has heard nothing yet: the open, and the last seven days. */
export function isCurrent({ status, lastSeen }: Life, now: number): boolean {
  return status === "open" || (status === "passed" && lastSeen > now - WEEK);
}

/** Which findings a question is about. */
export interface Scope {
  check?: string;
  labels: Labels;
}

export function isInScope(finding: Scope, { check, labels }: Scope): boolean {
  return (check === undefined || check === finding.check) && hasLabels(finding.labels, labels);
}

/** An ack that is given to each finding in its scope that opens or changes before its time is up. */
export interface StandingAck {
  scope: Scope;
  ack: Acknowledgement;
}

export function underStandingAcks(life: Life, standing: StandingAck[], now: number): Life {
  const endOf = ({ ack }: StandingAck): number => ack.until ?? Number.MAX_SAFE_INTEGER;
  // Where several cover it, the longest holds.
  const ack = standing
    .filter(
      (one) => isAcked(one, now) && isInScope({ check: life.check, labels: life.labels ?? {} }, one.scope),
    )
    .sort((a, b) => endOf(b) - endOf(a))[0]?.ack;
  if (!ack) return life;
  // What happened while the ack stood must not be sent late, once it has ended.
  const outlasts = life.status === "passed" && ack.until !== null;
  return { ...life, ack: outlasts ? { ...ack, until: Math.max(Number(ack.until), now + WEEK) } : ack };
}
