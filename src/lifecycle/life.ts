import type { Kind, Labels } from "../model/finding";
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
