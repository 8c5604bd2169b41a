import { type Available, type Data, dataOf, entityOf, type PlannedCheck } from "../model/check";
import { rowOf } from "../model/rows";
import type { Request } from "../source/reading";
import { readId } from "../source/values";
import type { Plan } from "./plan";
import { memoryOf, type Recollection, windowStart } from "./recall";

const WORDING: Partial<Record<Data, string>> = {
  "runs.counts": "counts of runs with the run_id of their rows",
};

/** Why the check cannot run on this source, if it cannot. */
export function skipReason({ check, settings }: PlannedCheck, available: Available): string | undefined {
  const unmet = check.needs
    .map((need) => [need].flat())
    .find((options) => !options.some((data) => available.has(data)));
  if (unmet?.includes("ledger")) return "the ledger cannot be read";
  if (unmet) return `the source has no ${unmet.map((data) => WORDING[data] ?? data).join(" or ")}`;
  return check.skip?.(settings, available);
}

/** False for a check that its settings would skip even on a source that had everything. */
export function hasWork(planned: PlannedCheck): boolean {
  return skipReason(planned, { has: () => true }) === undefined;
}

/** As much of the source as the checks need. */
export function sourceRequest(plan: Plan, recollection: Recollection): Request {
  const wanted = new Map<string, number>();
  for (const planned of plan.checks.filter(hasWork)) {
    const { check, settings } = planned;
    const start = check.kind === "event" ? windowStart(plan, recollection, check.name) : plan.now;
    for (const data of dataOf(planned, plan.enabled)) {
      const from = start - (check.lookback?.(settings, entityOf(data), memoryOf(recollection, check)) ?? 0);
      for (const key of [data, entityOf(data) ?? data])
        wanted.set(key, Math.min(from, wanted.get(key) ?? from));
    }
  }
  const followed: Request["followed"] = { runs: [], posts: [] };
  for (const target of recollection.openTargets) {
    const row = rowOf(target);
    if (row) followed[row.entity]?.push(readId(row.id) ?? row.id);
  }
  return { now: plan.now, clock: Date.now(), today: plan.zone.startOf(plan.name.day), wanted, followed };
}
