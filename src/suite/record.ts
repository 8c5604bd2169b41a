import { messageOf, SuperviseError } from "../common/errors";
import { bind } from "../ledger/binding";
import { loadCheckStates, saveCheckStates, saveSettingChanges } from "../ledger/check-states";
import { readEmptyLedger, readLedger, writeLedger } from "../ledger/connection";
import { claim } from "../ledger/deliveries";
import { forgetFuture } from "../ledger/findings";
import { saveJudged } from "../ledger/judged";
import type { Ledger } from "../ledger/ledger";
import { saveStepped } from "../ledger/record";
import { disownsFuture, doubtsClock } from "../lifecycle/clock";
import type { Channel } from "../lifecycle/due";
import { type CheckState, moveWindow, NEVER_RUN } from "../lifecycle/windows";
import type { Receipt } from "../model/results";
import { type Assessment, assess, type Trial } from "./assess";
import { conflictOf } from "./recall";
import { workloadOf } from "./workload";

export interface Recording extends Assessment {
  receipt?: Receipt;
  attempt?: number;
  /** Why the ledger could not be used. */
  failure?: string;
}

/** Load, step, save. If the run cannot be saved, its findings are still assessed, against as much as can be read. */
export function record(trial: Trial, channels: Channel[]): Recording {
  const { plan, recollection } = trial;
  const assessIn = (ledger: Ledger): Assessment => assess(ledger, trial, channels);
  let { failure } = recollection;
  if (!failure && !plan.options.dry_run) {
    try {
      // Counted first, so that other writers do not wait for it.
      const workload = workloadOf(trial);
      return writeLedger(plan.ledger, (ledger) => {
        // Another first run may have bound the ledger since it was recalled.
        refuseConflict(conflictOf(ledger, plan));
        saveJudged(ledger, workload);
        return save(ledger, trial, assessIn(ledger));
      });
    } catch (error) {
      if (error instanceof SuperviseError && error.code === "wrong_source") throw error;
      failure = messageOf(error);
    }
  }
  if (!recollection.failure) {
    try {
      return { ...readLedger(plan.ledger, assessIn), failure };
    } catch (error) {
      failure ??= messageOf(error);
    }
  }
  return { ...readEmptyLedger(assessIn), failure };
}

export function refuseConflict(conflict: string | undefined): void {
  if (conflict === undefined) return;
  throw new SuperviseError(
    "wrong_source",
    `${conflict}; give this run a ledger of its own with --ledger, or hand this one over with --adopt`,
  );
}

function save(ledger: Ledger, trial: Trial, assessment: Assessment): Recording {
  const { name, now, since, binding } = trial.plan;
  const opened =
    since === undefined ? Array.from(trial.recollection.windows, ([check, { day }]) => [check, day]) : [];
  const windows = { ...assessment.stored.windows, ...Object.fromEntries(opened) };
  const saved = saveStepped(ledger, { ...assessment, stored: { ...assessment.stored, windows } });
  const states = nextStates(loadCheckStates(ledger, name.suite), trial, assessment);
  saveCheckStates(ledger, name.suite, states);
  const retuned = [...trial.recollection.states].filter(
    ([check, { settings }]) => settings !== null && settings !== states.get(check)?.settings,
  );
  saveSettingChanges(
    ledger,
    name,
    retuned.map(([check]) => check),
  );
  bind(ledger, name.suite, binding);
  for (const [channel, notices] of assessment.due) claim(ledger, channel, name.suite, notices);
  if (disownsFuture(assessment.timeline, now)) forgetFuture(ledger, name.suite, now, name.day);
  return { ...assessment, ...saved };
}

function nextStates(
  states: Map<string, CheckState>,
  { plan, recollection, judgement }: Trial,
  { timeline }: Assessment,
): Map<string, CheckState> {
  if (plan.options.adopt) for (const state of states.values()) state.memory = null;
  if (timeline.isOvertaken) return states;
  for (const [check, window] of recollection.windows) {
    // A skipped check has not begun. If it had, the day it got its data it would reach back to this one.
    if (judgement.skipped.some((skip) => skip.check === check)) continue;
    const completion = judgement.completed.get(check);
    const state = { ...(states.get(check) ?? NEVER_RUN), ...(completion && { memory: completion.memory }) };
    const completedAt = completion && !doubtsClock(timeline) ? plan.now : undefined;
    states.set(
      check,
      plan.since === undefined ? moveWindow(state, window, plan.name.day, completedAt) : state,
    );
  }
  return states;
}
