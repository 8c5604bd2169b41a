import { doubtsClock } from "../lifecycle/clock";
import { failsOn, toReported, toResolved } from "../lifecycle/reported";
import { CHECK_ERROR } from "../model/finding";
import type { Report, ReportedFinding } from "../model/results";
import { iso } from "../time/day";
import type { Trial } from "./assess";
import type { Plan } from "./plan";
import type { Recording } from "./record";

export function buildReport(trial: Trial, recording: Recording): Report {
  const { plan, evidence, judgement } = trial;
  const { transitions, stored, timeline, receipt = null, failure } = recording;
  const findings = transitions.flatMap(({ life, verdict }) =>
    verdict ? toReported(life, verdict, plan.now, stored.id) : [],
  );
  // A retry repeats what its earlier attempt resolved.
  const resolved = transitions
    .filter(
      ({ life, verdict }) =>
        !verdict && life.kind === "state" && life.status === "resolved" && life.changedBy === stored.id,
    )
    .map(({ life }) => toResolved(life));
  const checkErrors = findings.filter(({ check }) => check === CHECK_ERROR).map(({ text }) => text);
  const report: Report = {
    suite: plan.name.suite,
    run_id: plan.name.runId,
    at: iso(plan.now),
    day: plan.name.day,
    last_run: timeline.lastRun === undefined ? null : iso(timeline.lastRun),
    seen: evidence.seen,
    queued: evidence.posts.filter(({ status }) => status === "scheduled" || status === "publishing").length,
    checked: [...judgement.completed.keys()],
    skipped: judgement.skipped,
    counts: { findings: 0, new: 0, ongoing: 0, resolved: resolved.length, acked: 0 },
    findings: [],
    resolved,
    receipt,
    notes: [...judgement.caveats, ...notesOn(trial, recording)],
    errors: failure ? [...checkErrors, failure] : checkErrors,
    exit_status: 0,
  };
  return withFindings(plan, report, findings);
}

export function withFindings(plan: Plan, report: Report, more: ReportedFinding[]): Report {
  const counts = { ...report.counts, findings: report.counts.findings + more.length };
  for (const { acked, state } of more) counts[acked ? "acked" : state]++;
  return withErrors(plan, { ...report, counts, findings: report.findings.concat(more) }, []);
}

/** It also settles the exit status. */
export function withErrors({ options }: Plan, report: Report, more: string[]): Report {
  const errors = [...report.errors, ...more];
  const fails = failsOn(report.findings, options.fail_on);
  return { ...report, errors, exit_status: errors.length > 0 ? 2 : fails ? 1 : 0 };
}

function notesOn({ plan, recollection }: Trial, recording: Recording): string[] {
  const { transitions, timeline, receipt, attempt = 1 } = recording;
  const meetsOldFailures =
    receipt &&
    timeline.lastRun === undefined &&
    timeline.ahead.runs === 0 &&
    transitions.some(({ life }) => life.kind === "state" && life.check !== CHECK_ERROR && !life.ack);
  return [
    plan.options.dry_run && "This is a dry run: nothing was recorded or sent.",
    recollection.conflict && `A real run would be refused: ${recollection.conflict}.`,
    ...recollection.misspeltMatches,
    attempt > 1 && `This run id was known with other findings, so this is attempt #${attempt}.`,
    recording.isBackdated &&
      "This run is dated before the suite's latest, so it resolves nothing and sends nothing.",
    doubtsClock(timeline) &&
      "An earlier run is dated ahead of this machine's clock, so one of the two clocks is wrong.",
    meetsOldFailures &&
      "This is the first run. To set aside what you already know of, run: supervise ack --all",
  ].filter((note) => typeof note === "string");
}
