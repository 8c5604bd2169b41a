import { messageOf, SuperviseError } from "../common/errors";
import { progress } from "../common/progress";
import type { Severity } from "../common/severity";
import type { Found } from "../ledger/assess";
import { CHECK_ERROR, CHECK_TARGET, type Finding, type Kind } from "../model/check";
import type { Report } from "../model/results";
import type { Rows } from "../model/rows";
import { unpackActions } from "../source/actions";
import { excerpt } from "../text/display";
import { skipReason } from "./needs";
import type { Plan, PlannedCheck } from "./plan";
import type { Evidence } from "./read";
import { type Memory, windowStart } from "./recall";

export interface Judgement {
  found: Found[];
  completed: string[];
  skipped: Report["skipped"];
  /** What checks that ran could not see. */
  caveats: string[];
  /** The targets of bad rows. */
  unreadable: ReadonlySet<string>;
}

/** Runs each check on the snapshot. One that throws becomes a finding, and spares the others. */
export function judge(
  plan: Plan,
  memory: Memory,
  { rows: read, available, custom, unreadable }: Evidence,
): Judgement {
  const judgement: Judgement = { found: [], completed: [], skipped: [], caveats: [], unreadable };
  const rows: Rows = {
    ...read,
    engagements: read.engagements.map((lane) => ({ ...lane, actions: unpackActions(lane.actions) })),
    badColumns: read.badColumns.filter(({ entity }) => plan.suite.judges.includes(entity)),
    unsettledEffects: memory.unsettledEffects,
  };

  for (const planned of plan.checks) {
    const { check, settings } = planned;
    const lacksLedger = memory.failure && check.name === "unsettled-effect";
    const reason = lacksLedger ? "the ledger cannot be read" : skipReason(planned, available);
    if (reason) {
      judgement.skipped.push({ check: check.name, reason });
      continue;
    }
    const from = windowStart(plan, memory, check.name);
    attempt(judgement, { ...check, severity: settings.severity }, () => findIn(rows, planned, from, plan));
    const caveat = check.caveat?.(rows, available);
    if (caveat) judgement.caveats.push(caveat);
  }
  for (const { name, severity } of plan.custom) {
    attempt(judgement, { name, severity, kind: "state" }, () => {
      const result = custom.get(name);
      if (!Array.isArray(result)) throw result;
      return result;
    });
  }
  return judgement;
}

function attempt(
  { found, completed }: Judgement,
  { name: check, kind, severity }: { name: string; kind: Kind; severity: Severity },
  find: () => Finding[],
): void {
  progress(`checking ${check}`);
  try {
    for (const { target, text, detail, at } of find()) {
      found.push({ check, kind, severity, target, text, detail, at });
    }
    completed.push(check);
  } catch (error) {
    const cause =
      error instanceof SuperviseError
        ? error.message
        : `${excerpt(messageOf(error), 500)}; mend it or turn it off`;
    const text = `the check ${check} could not run: ${cause}`;
    found.push({ check: CHECK_ERROR, kind: "state", severity: "error", target: CHECK_TARGET + check, text });
  }
}

/** A check's findings in the window, with events in the order in which they happened. */
function findIn(rows: Rows, { check, settings }: PlannedCheck, from: number, { zone, now }: Plan): Finding[] {
  return [...check.find(rows, { settings, zone, from, now })]
    .filter(({ at = now }) => at >= from && at <= now)
    .sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
}
