import type { Data } from "../model/check";
import { type Check, entityOf } from "../model/check";
import type { Entity } from "../model/columns";
import { CHECK_ERROR, CHECK_TARGET, sameLabels } from "../model/finding";
import { type RowFate, rowOf } from "../model/rows";
import type { Life } from "./life";
import type { Knowledge } from "./step";

/** How much of the source a run really judged. */
export interface Coverage {
  now: number;
  completed: Map<string, Check & { reads: Data[] }>;
  /** The checks that should run, whether or not they did. */
  expected: Set<string>;
  /** Entities whose rows cannot be trusted to show that anything was mended. */
  doubted: Set<Entity>;
  /** This run's clock may be wrong. */
  doubtsClock: boolean;
  /** Undefined for a row that was not looked up. */
  fateOf(target: string): RowFate | undefined;
}

const NOT_JUDGED: Knowledge = { is: "not judged" };
const MENDED: Knowledge = { is: "fine", why: "mended" };
const GONE: Knowledge = { is: "fine", why: "gone" };

/** What it means that a run did not find an open finding. Only a row that was read and judged can be mended. */
export function explainAbsence(life: Life, coverage: Coverage): Knowledge {
  const isFailure = life.check === CHECK_ERROR;
  const name = isFailure ? life.target.slice(CHECK_TARGET.length) : life.check;
  const check = coverage.completed.get(name);
  if (!check) return coverage.expected.has(name) ? NOT_JUDGED : { is: "fine", why: "unchecked" };
  if (isFailure) return MENDED;
  if (isInDoubt(check, coverage)) return NOT_JUDGED;
  // A custom check's post/12 may be a row of any table.
  if (check.sql || !rowOf(life.target)) return coverage.doubtsClock ? NOT_JUDGED : MENDED;

  const fate = coverage.fateOf(life.target);
  if (fate === undefined || fate === "unreadable") return NOT_JUDGED;
  if (fate === "gone" || (life.labels && !sameLabels(life.labels, fate.labels))) return GONE;
  if (check.outlastsRetries && isBeingRetried(fate, coverage.now)) return NOT_JUDGED;
  // On another clock, a row that is still waiting might still be late.
  const isWaiting = ["scheduled", "publishing", "queued", "running"].includes(String(fate.status));
  return coverage.doubtsClock && isWaiting ? NOT_JUDGED : MENDED;
}

function isInDoubt(check: Check & { reads: Data[] }, { doubted }: Coverage): boolean {
  if (check.sql) return doubted.size > 0;
  return check.reads.some((data) => doubted.has(entityOf(data) as Entity));
}

/** Until it is published, withdrawn or put off to a later time. */
function isBeingRetried({ status, scheduled_at }: Exclude<RowFate, string>, now: number): boolean {
  return (
    status === "failed" || status === "publishing" || (status === "scheduled" && (scheduled_at ?? now) <= now)
  );
}
