import { messageOf } from "../common/errors";
import { conflictWithBinding } from "../ledger/binding";
import { loadCheckStates } from "../ledger/check-states";
import { readEmptyLedger, readLedger } from "../ledger/connection";
import { unsettledEffects } from "../ledger/effects";
import { openTargets } from "../ledger/findings";
import { digest } from "../ledger/fingerprint";
import type { Ledger } from "../ledger/ledger";
import { loadRun, loadTimeline } from "../ledger/runs";
import { type CheckState, openWindow, type Window } from "../lifecycle/windows";
import type { Check, PlannedCheck } from "../model/check";
import type { UnsettledEffect } from "../model/rows";
import { misspeltMatches } from "./misspelt-matches";
import type { Plan } from "./plan";

/** Winter and summer, which tell one zone from another without its name. */
const SEASONS = [Date.UTC(2026, 0), Date.UTC(2026, 6)];

/** What a run asks of the ledger before it reads the source. */
export interface Recollection {
  states: Map<string, CheckState>;
  windows: Map<string, Window>;
  openTargets: string[];
  unsettledEffects: UnsettledEffect[];
  misspeltMatches: string[];
  /** How the run's files differ from those that its suite is bound to. */
  conflict: string | undefined;
  /** Why the ledger could not be read. The run goes on as a first run would, so that its findings are printed. */
  failure?: string;
}

export function recall(plan: Plan): Recollection {
  try {
    return readLedger(plan.ledger, (ledger) => recallFrom(ledger, plan));
  } catch (error) {
    return { ...readEmptyLedger((ledger) => recallFrom(ledger, plan)), failure: messageOf(error) };
  }
}

function recallFrom(ledger: Ledger, plan: Plan): Recollection {
  const { name, now, zone } = plan;
  const clock = Date.now();
  const run = loadRun(ledger, name);
  const { lastRun } = loadTimeline(ledger, name.suite, { id: run.id, now, outside: false }, clock);
  const states = loadCheckStates(ledger, name.suite);
  if (plan.options.adopt) for (const state of states.values()) state.memory = null;
  const windowOf = (planned: PlannedCheck): [string, Window] => {
    const check = planned.check.name;
    const occasion = { day: name.day, zone, clock, lastRun };
    return [check, openWindow(states.get(check), settingsPrint(planned, plan), occasion, run.windows[check])];
  };
  return {
    states,
    windows: new Map(plan.checks.map(windowOf)),
    openTargets: openTargets(ledger, name.suite),
    // Leases run on the real clock.
    unsettledEffects: unsettledEffects(ledger, Math.max(now, clock)),
    misspeltMatches: misspeltMatches(ledger, plan),
    conflict: conflictOf(ledger, plan),
  };
}

export function conflictOf(
  ledger: Ledger,
  { options, ledger: file, name, binding }: Plan,
): string | undefined {
  return options.adopt ? undefined : conflictWithBinding(ledger, file.path, name.suite, binding);
}

/** Covers all that could make a check judge the same rows otherwise. */
function settingsPrint({ check, settings }: PlannedCheck, { source, zone }: Plan): string {
  const { enabled: _enabled, severity: _severity, ...own } = settings;
  const offsets = check.usesZone ? SEASONS.map((time) => zone.offsetAt(time)) : null;
  const sorted = (_key: string, value: unknown): unknown =>
    value instanceof Map ? [...value.keys()].sort().map((key) => [key, value.get(key).value]) : value;
  return digest([JSON.stringify([own, offsets], sorted), check.sql, source.timezone], 16);
}

/** Where a check looks for events from. */
export function windowStart(plan: Plan, { windows }: Recollection, check: string): number {
  return plan.since ?? windows.get(check)?.from ?? plan.now;
}

export function memoryOf({ states }: Recollection, { name, firstMemory }: Check): unknown {
  return states.get(name)?.memory ?? firstMemory;
}
