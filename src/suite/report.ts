import { reaches } from "../common/severity";
import { CHECK_ERROR } from "../model/check";
import type { Report } from "../model/results";
import type { Snapshot } from "../source/snapshot";
import { iso } from "../time/day";
import { isBackdated } from "./deliver";
import type { Judgement } from "./judge";
import type { Plan } from "./plan";
import type { Recording } from "./record";

export function buildReport(
  plan: Plan,
  seen: Snapshot["seen"],
  judgement: Judgement,
  recording: Recording,
): Report {
  const { assessment, receipt = null, failure } = recording;
  const findings = assessment.entries.map(({ reported }) => reported);
  const shown = findings.filter(({ acked }) => !acked);
  const fresh = shown.filter(({ state }) => state === "new").length;
  const checkErrors = findings.filter(({ check }) => check === CHECK_ERROR).map(({ text }) => text);
  return withStatus(plan, {
    suite: plan.name.suite,
    run_id: plan.name.runId,
    at: iso(plan.now),
    day: plan.name.day,
    last_run: assessment.lastRun === undefined ? null : iso(assessment.lastRun),
    seen,
    checked: judgement.completed,
    skipped: judgement.skipped,
    counts: {
      findings: findings.length,
      new: fresh,
      ongoing: shown.length - fresh,
      resolved: assessment.resolved.length,
      acked: findings.length - shown.length,
    },
    findings,
    resolved: assessment.resolved.map(({ check, target }) => ({ check, target })),
    receipt,
    notes: [...judgement.caveats, ...notesOn(plan, recording)],
    errors: failure ? [...checkErrors, failure] : checkErrors,
  });
}

export function withStatus({ options }: Plan, report: Omit<Report, "exit_status">): Report {
  const fails = report.findings.some(({ acked, severity }) => !acked && reaches(severity, options.fail_on));
  return { ...report, exit_status: report.errors.length > 0 ? 2 : fails ? 1 : 0 };
}

function notesOn(plan: Plan, recording: Recording): string[] {
  const { assessment, receipt, attempt = 1 } = recording;
  const meetsOldFailures =
    receipt &&
    assessment.lastRun === undefined &&
    assessment.entries.some(
      ({ found, reported }) => found.kind === "state" && found.check !== CHECK_ERROR && !reported.acked,
    );
  return [
    plan.options.dry_run && "This is a dry run: nothing was recorded or sent.",
    attempt > 1 && `This run id was known with other findings, so this is attempt #${attempt}.`,
    isBackdated(plan, recording) &&
      "This run is dated before the suite's latest, so it resolves nothing and sends nothing.",
    meetsOldFailures &&
      "This is the first run. To set aside what you already know of, run: supervise ack --all",
  ].filter((note) => typeof note === "string");
}
