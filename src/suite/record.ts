import { messageOf } from "../common/errors";
import { type Assessment, assess, type JudgedRun } from "../ledger/assess";
import { readEmptyLedger, readLedger, writeLedger } from "../ledger/connection";
import { commitRun } from "../ledger/lifecycle";
import type { Receipt } from "../model/results";
import type { Judgement } from "./judge";
import type { Plan } from "./plan";
import type { Memory } from "./recall";

export interface Recording {
  run: JudgedRun;
  assessment: Assessment;
  receipt?: Receipt;
  attempt?: number;
  /** Why the ledger could not be used. */
  failure?: string;
}

/** Records the run if it can. If not, the findings are still assessed, against as much as can be read. */
export function record(
  plan: Plan,
  memory: Memory,
  { found, completed, skipped, unreadable }: Judgement,
): Recording {
  // A skipped check has not begun. If it had, the day it got its data it would reach back to this one.
  const begun = Object.entries(memory.windows).filter(
    ([name]) => !skipped.some(({ check }) => check === name),
  );
  const { name, now, zone, enabled, since } = plan;
  const windows = Object.fromEntries(begun);
  const run: JudgedRun = {
    ...name,
    now,
    zone,
    enabled,
    completed,
    found,
    unreadable,
    windows,
    byHand: since !== undefined,
  };
  let failure = memory.failure;
  if (!failure && !plan.options.dry_run) {
    try {
      return writeLedger(plan.ledger, (ledger) => {
        const assessment = assess(ledger, run);
        return { run, assessment, ...commitRun(ledger, run, assessment) };
      });
    } catch (error) {
      failure = messageOf(error);
    }
  }
  if (!memory.failure) {
    try {
      return { run, assessment: readLedger(plan.ledger, (ledger) => assess(ledger, run)), failure };
    } catch (error) {
      failure ??= messageOf(error);
    }
  }
  return { run, assessment: readEmptyLedger((ledger) => assess(ledger, run)), failure };
}
