import { messageOf, SuperviseError } from "../common/errors";
import { progress } from "../common/progress";
import type { Check, PlannedCheck } from "../model/check";
import { CHECK_ERROR, CHECK_TARGET, type Judged } from "../model/finding";
import type { Report } from "../model/results";
import { maskName } from "../secrets/mask";
import { SqlMistake } from "../source/session";
import { excerpt, plural } from "../text/display";
import { hasWork, skipReason } from "./needs";
import type { Plan } from "./plan";
import type { Evidence } from "./read";
import { memoryOf, type Recollection, windowStart } from "./recall";

export interface Judgement {
  found: Judged[];
  /** By name, with what each wants to remember. */
  completed: Map<string, { memory: unknown }>;
  skipped: Report["skipped"];
  /** What checks that ran could not see. */
  caveats: string[];
}

/** Runs each check on the evidence. One that throws becomes a finding, and spares the others. */
export function judge(plan: Plan, recollection: Recollection, evidence: Evidence): Judgement {
  const judgement: Judgement = { found: [], completed: new Map(), skipped: [], caveats: [] };
  for (const planned of plan.checks) {
    const { check } = planned;
    const reason = skipReason(planned, evidence.available);
    if (reason) {
      judgement.skipped.push({ check: check.name, reason });
      continue;
    }
    progress(`checking ${check.name}`);
    try {
      const { found, memory } = runCheck(planned, plan, recollection, evidence);
      const isUnproven = ({ at }: Judged): boolean =>
        check.comparesTimes === true && evidence.uncertainTimes.has(Number(at));
      judgement.found = judgement.found.concat(found.filter((finding) => !isUnproven(finding)));
      const unproven = found.filter(isUnproven);
      if (unproven.length > 0) judgement.caveats.push(uncertainTimesNote(check, unproven));
      judgement.completed.set(check.name, { memory });
    } catch (error) {
      judgement.found.push(checkError(check, error));
    }
    const caveat = check.caveat?.(evidence, evidence.available);
    if (caveat) judgement.caveats.push(caveat);
  }
  return judgement;
}

/** A check's findings in the window, with events in the order in which they happened. */
function runCheck(
  { check, settings }: PlannedCheck,
  plan: Plan,
  recollection: Recollection,
  evidence: Evidence,
): { found: Judged[]; memory: unknown } {
  const { zone, now } = plan;
  const from = windowStart(plan, recollection, check.name);
  const memory = memoryOf(recollection, check);
  const context = {
    settings,
    zone,
    from,
    now,
    memory,
    available: evidence.available,
    checks: plan.enabled.filter(hasWork),
  };
  const findings = check.find(evidence, context)[Symbol.iterator]();
  const found: Judged[] = [];
  let next = findings.next();
  for (; !next.done; next = findings.next()) {
    const { at, until = at } = next.value;
    if (at !== undefined && (Number(until) < from || at > now)) continue;
    const kind = at === undefined ? check.kind : "event";
    found.push({ check: check.name, kind, severity: settings.severity, ...next.value });
  }
  return { found: found.sort((a, b) => (a.at ?? 0) - (b.at ?? 0)), memory: next.value };
}

function uncertainTimesNote({ name }: Check, findings: Judged[]): string {
  const others = findings.length > 1 ? ` and ${plural(findings.length - 1, "other")}` : "";
  return `${name} could not judge ${maskName(String(findings[0]?.target))}${others}: a time with no zone, in the hour that the clocks repeat, may be either of two.`;
}

function checkError({ name }: Check, error: unknown): Judged {
  const cause =
    error instanceof SuperviseError
      ? error.message
      : `${excerpt(messageOf(error), 500)}; ${(error instanceof SqlMistake && error.remedy) || "mend it or turn it off"}`;
  const text = `the check ${name} could not run: ${cause}`;
  return { check: CHECK_ERROR, kind: "state", severity: "error", target: CHECK_TARGET + name, text };
}
