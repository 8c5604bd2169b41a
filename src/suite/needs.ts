import type { Available, Data } from "../model/check";
import type { Request } from "../source/snapshot";
import type { Plan, PlannedCheck } from "./plan";
import { type Memory, windowStart } from "./recall";

const WORDING: Partial<Record<Data, string>> = {
  "runs.counts": "counts of runs with the run_id of their rows",
  "posts.published_at": "posts.published_at or posts.scheduled_at",
};

/** Why the check cannot run on this source, if it cannot. */
export function skipReason({ check, settings }: PlannedCheck, available: Available): string | undefined {
  const unmet = check.needs
    .map((need) => [need].flat())
    .find((options) => !options.some((data) => available.has(data)));
  if (unmet) return `the source has no ${unmet.map((data) => WORDING[data] ?? data).join(" or ")}`;
  return check.skip?.(settings, available);
}

/** As much of the source as the checks need, and today's rows in any case. */
export function sourceRequest(plan: Plan, memory: Memory): Request {
  const today = plan.zone.startOf(plan.name.day);
  const starts = plan.checks.map(
    ({ check, settings }) => windowStart(plan, memory, check.name) - (check.lookback?.(settings) ?? 0),
  );
  // A check that would be skipped even on a source with everything needs nothing.
  const running = plan.checks.filter((planned) => !skipReason(planned, { has: () => true }));
  return {
    from: Math.min(today, ...starts),
    now: plan.now,
    today,
    clock: Date.now(),
    wanted: new Set(running.flatMap(({ check }) => check.needs.flat())),
  };
}
