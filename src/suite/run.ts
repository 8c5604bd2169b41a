import { messageOf, SuperviseError } from "../common/errors";
import type { Report } from "../model/results";
import type { Opener } from "../reader/reader";
import { withReader } from "../reader/reader";
import type { Trial } from "./assess";
import { judge } from "./judge";
import { notifyFailure, notifyFindings } from "./notify";
import type { Plan } from "./plan";
import { type Output, outputChannels, present } from "./present";
import { readEvidence } from "./read";
import { recall } from "./recall";
import { record, refuseConflict } from "./record";
import { buildReport, withErrors } from "./report";

const RETURN_VALUE: Output = { isLog: false, show: async () => true };

/** Read, check, record, report. It rejects only where the source could not be read, or is not the ledger's own. */
export async function runSuite(
  plan: Plan,
  output = RETURN_VALUE,
  open: Opener = withReader,
): Promise<Report> {
  const trial = await readAndCheck(plan, open).catch((error) => giveUp(plan, error));
  const shown = outputChannels(plan, output);
  const recording = record(trial, [...shown, ...plan.receivers.flatMap(({ channels }) => channels)]);
  const failedSends = await notifyFindings(plan, recording);
  return present(
    plan,
    recording,
    withErrors(plan, buildReport(trial, recording), failedSends),
    output,
    shown,
  );
}

async function readAndCheck(plan: Plan, open: Opener): Promise<Trial> {
  const recollection = recall(plan);
  if (!plan.options.dry_run) refuseConflict(recollection.conflict);
  const evidence = await open(plan.source, (read) => readEvidence(plan, recollection, read));
  return { plan, recollection, evidence, judgement: judge(plan, recollection, evidence) };
}

async function giveUp(plan: Plan, error: unknown): Promise<never> {
  const code = error instanceof SuperviseError ? error.code : "source_unreadable";
  // The other source may be another client's, whose name is not for this one's receivers.
  const told =
    code === "wrong_source"
      ? "the ledger belongs to another database or config, so nothing was checked"
      : messageOf(error);
  const failedSends = await notifyFailure(plan, told);
  throw new SuperviseError(code, [messageOf(error), ...failedSends].join(". Also, "), { cause: error });
}
