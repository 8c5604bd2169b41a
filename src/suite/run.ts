import { messageOf, SuperviseError } from "../common/errors";
import type { Channel } from "../ledger/deliveries";
import type { Report } from "../model/results";
import { type Reader, readApart } from "../reader/reader";
import { deliver } from "./deliver";
import { judge } from "./judge";
import { notifyFailure, notifyFindings } from "./notify";
import type { Plan } from "./plan";
import { readSource } from "./read";
import { recall } from "./recall";
import { type Recording, record } from "./record";
import { buildReport, withStatus } from "./report";

/** Shows a report, and resolves to whether it reached its reader. */
export type Presenter = (report: Report) => Promise<boolean>;

const ONLY_NEW: Channel = { name: "only-new", minSeverity: "note", reportsResolved: false };

/** Read, check, record, report. It rejects only where the source could not be read. */
export async function runSuite(
  plan: Plan,
  present: Presenter = async () => true,
  read: Reader = readApart,
): Promise<Report> {
  const memory = recall(plan);
  const snapshot = await readSource(plan, memory, read).catch((error) => giveUp(plan, error));
  const judgement = judge(plan, memory, snapshot);
  const recording = record(plan, memory, judgement);
  const failedSends = await notifyFindings(plan, recording);
  const report = withErrors(plan, buildReport(plan, snapshot.seen, judgement, recording), failedSends);

  // Without the ledger there is no telling what is due, so all is shown.
  if (plan.options.only_new && !recording.failure) return presentDue(plan, recording, report, present);
  await present(report);
  return report;
}

async function giveUp(plan: Plan, error: unknown): Promise<never> {
  const failedSends = await notifyFailure(plan, messageOf(error));
  const code = error instanceof SuperviseError ? error.code : "source_unreadable";
  throw new SuperviseError(code, [messageOf(error), ...failedSends].join(". Also, "), { cause: error });
}

async function presentDue(
  plan: Plan,
  recording: Recording,
  whole: Report,
  present: Presenter,
): Promise<Report> {
  let presented: Report | undefined;
  const failure = await deliver(plan, recording, ONLY_NEW, async (due) => {
    presented = withStatus(plan, { ...whole, ...due });
    if (await present(presented)) return;
    if (due.findings.length > 0)
      throw new Error("the output was closed early; what is new stays due for the next run");
  });
  const report = withErrors(plan, presented ?? whole, failure ? [failure] : []);
  if (!presented) await present(report);
  return report;
}

function withErrors(plan: Plan, report: Report, errors: string[]): Report {
  return withStatus(plan, { ...report, errors: [...report.errors, ...errors] });
}
