import * as v from "valibot";
import { invalid, SuperviseError } from "../common/errors";
import type { Locations } from "../config/locations";
import { ledgerFile, resolveSetup } from "../config/setup";
import { day, described, name, runId, severity, text } from "../input/fields";
import { checkJson } from "../input/json";
import { LIMITS } from "../input/limits";
import { closedObject, isPlainObject, reading, validate } from "../input/validate";
import { writeLedger } from "../ledger/connection";
import { loadOutsideHistory } from "../ledger/findings";
import type { RunName } from "../ledger/keys";
import { summaryKey, toVerdicts } from "../ledger/keys";
import type { Ledger } from "../ledger/ledger";
import { saveStepped } from "../ledger/record";
import { loadRun, loadTimeline } from "../ledger/runs";
import { scoreOf } from "../ledger/verdicts";
import { advance } from "../lifecycle/advance";
import type { Verdict } from "../model/finding";
import { labelEntries, labelsOf, SUMMARY_TARGET } from "../model/finding";
import type { Receipt } from "../model/results";
import { plural, quote, thousands } from "../text/display";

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
  labels: v.nullish(described(closedObject(labelEntries(v.nullish(text(LIMITS.label)))), "Whose it is.")),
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
  const name = { suite, day, runId: run_id };
  const keyed = toVerdicts(
    name,
    findings.map(({ check, target, text, severity, id, detail, labels }) => ({
      kind: "outside",
      check: check ?? suite,
      target,
      text,
      severity,
      id,
      detail: detail ?? undefined,
      labels: labels ? labelsOf(labels) : undefined,
    })),
  );
  // An exact repeat is one finding.
  const verdicts = [...new Map(keyed.map((verdict) => [verdict.key, verdict])).values()];
  return writeLedger(file, (ledger) => recordOutside(ledger, name, checks ?? null, verdicts));
}

/** An outside run says what it found, and nothing of what it did not. */
function recordOutside(ledger: Ledger, name: RunName, checks: string[] | null, verdicts: Verdict[]): Receipt {
  const now = Date.now();
  const stored = loadRun(ledger, name);
  const { lastRun } = loadTimeline(ledger, name.suite, { id: stored.id, now, outside: true }, now);
  const transitions = advance(
    loadOutsideHistory(ledger, verdicts),
    { verdicts, isNews: () => true, explainAbsence: () => ({ is: "not judged" }) },
    { suite: name.suite, run: stored.id, now, day: name.day, lastRun, isOvertaken: false },
  );
  const refuse = (): never => {
    const key = summaryKey(name, stored.attempt);
    throw new SuperviseError(
      "idempotency_key_reuse",
      `idempotency_key_reuse: run ${quote(name.runId)} is stored as ${key} with findings=${scoreOf(ledger, key)}, ` +
        `and this call, with ${plural(verdicts.length, "finding")}, says something else. ` +
        "Nothing was written; use a new run_id for a new run",
    );
  };
  const stepped = {
    name,
    stored,
    now,
    outside: true,
    isOvertaken: false,
    checks,
    verdicts,
    transitions,
    dayOf: () => name.day,
  };
  return saveStepped(ledger, stepped, refuse).receipt;
}

function refuseOversized(findings: v.InferOutput<typeof finding>[]): void {
  let bytes = 0;
  for (const { target, text, detail } of findings) {
    bytes += Buffer.byteLength(target + text + (detail ? JSON.stringify(detail) : ""));
    if (bytes > LIMITS.bytes)
      throw invalid("findings hold more than the limit of 64 MiB; split them into runs");
  }
}
