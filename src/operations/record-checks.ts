import * as v from "valibot";
import { invalid } from "../common/errors";
import type { Locations } from "../config/locations";
import { ledgerFile, resolveSetup } from "../config/setup";
import { day, described, name, runId, severity, text } from "../input/fields";
import { checkJson } from "../input/json";
import { LIMITS } from "../input/limits";
import { closedObject, isPlainObject, reading, validate } from "../input/validate";
import { writeLedger } from "../ledger/connection";
import { checksPayload } from "../ledger/payload";
import { recordPayload } from "../ledger/record";
import { SUMMARY_TARGET } from "../model/check";
import type { Receipt } from "../model/results";
import { thousands } from "../text/display";

const detail: v.GenericSchema<Record<string, unknown>> = v.pipe(
  v.custom<Record<string, unknown>>(isPlainObject, "must be a JSON object"),
  v.metadata({ type: "object" }),
  reading((value) => checkJson(value)),
);

const finding = closedObject({
  target: described(
    v.pipe(
      text(LIMITS.target),
      v.check((target) => target !== SUMMARY_TARGET, `cannot be ${SUMMARY_TARGET}, which marks summaries`),
    ),
    "What is at fault, like post/12. Up to 1,000 characters.",
  ),
  text: described(
    text(LIMITS.text),
    "What is wrong, with nothing that changes by itself. Up to 10,000 characters.",
  ),
  check: v.nullish(described(name, "The check that found it. By default, the suite's name.")),
  severity: v.nullish(severity, "warning"),
  detail: v.nullish(described(detail, "Any further facts.")),
  id: v.nullish(described(text(LIMITS.target), "Keeps it one finding where its text changes between runs.")),
});

export const recordSchema = closedObject({
  suite: described(name, "The name of your set of checks, like link-check."),
  run_id: described(
    runId,
    "Names this run. The same for a retry, and different for every other run of the day.",
  ),
  day: described(
    day,
    "The day on which the run began, as YYYY-MM-DD. The same for a retry, even after midnight.",
  ),
  findings: v.pipe(
    v.array(finding, "must be a list; send [] for a run that found nothing"),
    v.maxLength(
      LIMITS.findings,
      `holds more than the limit of ${thousands(LIMITS.findings)}; split it into runs`,
    ),
  ),
  checks: v.nullish(
    described(
      v.array(name, "must be a list of check names"),
      "The checks that ran. By default, all of the suite's.",
    ),
  ),
});

export type RecordChecksInput = v.InferInput<typeof recordSchema>;

/** Records another program's verdicts in one transaction. A retry with the same input adds nothing. */
export function recordChecks(input: RecordChecksInput, locations: Locations = {}): Receipt {
  const file = ledgerFile(resolveSetup(locations));
  const { suite, run_id, day, findings, checks } = validate(recordSchema, input);
  refuseOversized(findings);
  const payload = checksPayload({
    suite,
    day,
    runId: run_id,
    checks: checks ?? null,
    findings,
    outside: true,
  });
  return writeLedger(file, (ledger) =>
    recordPayload(ledger, payload, { onChange: "refuse", countsOn: () => day }),
  ).receipt;
}

function refuseOversized(findings: v.InferOutput<typeof finding>[]): void {
  let bytes = 0;
  for (const { target, text, detail } of findings) {
    bytes += Buffer.byteLength(target + text + (detail ? JSON.stringify(detail) : ""));
    if (bytes > LIMITS.bytes)
      throw invalid("findings hold more than the limit of 64 MiB; split them into runs");
  }
}
