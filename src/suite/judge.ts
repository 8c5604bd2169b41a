import { CHECK_ERROR, type Finding, type Kind } from "../check/check";
import type { Rows } from "../check/rows";
import { messageOf } from "../errors";
import type { Found } from "../ledger/lifecycle";
import { progress } from "../progress";
import type { Report } from "../results";
import type { Severity } from "../severity";
import type { Snapshot } from "../source/snapshot";
import { excerpt } from "../text/display";
import { skipReason } from "./needs";
import type { Plan, PlannedCheck } from "./plan";
import { type Memory, windowStart } from "./recall";

export interface Judgement {
  found: Found[];
  completed: string[];
  skipped: Report["skipped"];
}

/** Runs each check on the snapshot. One that throws becomes a finding, and spares the others. */
export function judge(plan: Plan, memory: Memory, snapshot: Snapshot): Judgement {
  const { found, completed, skipped }: Judgement = { found: [], completed: [], skipped: [] };
  const attempt = (check: string, kind: Kind, severity: Severity, find: () => Finding[]): void => {
    progress(`checking ${check}`);
    try {
      for (const { target, text, detail, at } of find())
        found.push({ check, kind, severity, target, text, detail, at });
      completed.push(check);
    } catch (error) {
      const text = `the check ${check} could not run: ${excerpt(messageOf(error), 500)}; mend it or turn it off`;
      found.push({ check: CHECK_ERROR, kind: "state", severity: "error", target: `check/${check}`, text });
    }
  };

  const rows: Rows = {
    ...snapshot.rows,
    badColumns: snapshot.rows.badColumns.filter(({ entity }) => plan.suite.judges.includes(entity)),
    unsettledEffects: memory.unsettledEffects,
  };
  for (const planned of plan.checks) {
    const { name, kind } = planned.check;
    const unreadable =
      memory.failure && name === "unsettled-effect" ? "the ledger cannot be read" : undefined;
    const reason = unreadable ?? skipReason(planned, snapshot.available);
    if (reason) skipped.push({ check: name, reason });
    else
      attempt(name, kind, planned.settings.severity, () =>
        findIn(rows, planned, windowStart(plan, memory, name), plan),
      );
  }
  for (const { name, severity } of plan.custom) {
    attempt(name, "state", severity, () => {
      const result = snapshot.custom.get(name);
      if (!Array.isArray(result)) throw result;
      return result;
    });
  }
  return { found, completed, skipped };
}

/** A check's findings in the window, with events in the order in which they happened. */
export function findIn(
  rows: Rows,
  { check, settings }: PlannedCheck,
  from: number,
  { zone, now }: Pick<Plan, "zone" | "now">,
): Finding[] {
  return [...check.find(rows, { settings, zone, from, now })]
    .filter(({ at = now }) => at >= from && at <= now)
    .sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
}
