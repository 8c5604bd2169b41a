import { messageOf } from "../common/errors";
import { type Ledger, readEmptyLedger, readLedger } from "../ledger/connection";
import { unsettledEffects } from "../ledger/effects";
import { openWindows, type Windows } from "../ledger/windows";
import type { UnsettledEffect } from "../model/rows";
import type { Plan } from "./plan";

/** What a run asks of the ledger before it reads the source. */
export interface Memory {
  windows: Windows;
  unsettledEffects: UnsettledEffect[];
  /** Why the ledger could not be read. The run goes on as a first run would, so that its findings are printed. */
  failure?: string;
}

export function recall(plan: Plan): Memory {
  const events = plan.checks.filter(({ check }) => check.kind === "event").map(({ check }) => check.name);
  const ask = (ledger: Ledger): Memory => ({
    windows: openWindows(ledger, plan.name, events),
    // Leases run on the real clock.
    unsettledEffects: unsettledEffects(ledger, Math.max(plan.now, Date.now())),
  });
  try {
    return readLedger(plan.ledger, ask);
  } catch (error) {
    return { ...readEmptyLedger(ask), failure: messageOf(error) };
  }
}

/** Where a check's window opens. A state is judged as of now. */
export function windowStart(plan: Plan, memory: Memory, check: string): number {
  const day = memory.windows[check];
  return day === undefined ? plan.now : (plan.since ?? plan.zone.startOf(day));
}
