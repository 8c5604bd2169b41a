import { SuperviseError } from "../common/errors";
import { progress } from "../common/progress";
import { SUMMARY_TARGET } from "../model/check";
import type { Outcome, Receipt } from "../model/results";
import { plural, quote } from "../text/display";
import { iso } from "../time/day";
import type { Ledger } from "./connection";
import { canonicalJson } from "./fingerprint";
import type { KeyedFinding, Payload } from "./payload";
import { findRun, type StoredRun } from "./runs";

export interface Recorded {
  receipt: Receipt;
  run: number;
  attempt: number;
  /** For each of the payload's findings, its rows in `verdicts` and `findings`. */
  stored: { verdict: number; finding: number }[];
}

interface Options {
  /** What to do when the run is known with other findings. */
  onChange: "refuse" | "attempt";
  /** The day on which the finding at this index counts in the trend, if any. */
  countsOn(index: number): string | null;
}

type VerdictRow = Partial<KeyedFinding> & Pick<KeyedFinding, "key"> & { score?: number };

/** Records a run's findings and its summary, for built-in suites and outside callers alike. */
export function recordPayload(ledger: Ledger, payload: Payload, { onChange, countsOn }: Options): Recorded {
  const { suite, day, runId, findings } = payload;
  const known = findRun(ledger, payload);
  const changed = known !== undefined && known.fingerprint !== payload.fingerprint;
  if (changed && onChange === "refuse") throw keyReuse(ledger, payload, known);
  const attempt = (known?.attempt ?? 1) + (changed ? 1 : 0);
  const run = known && !changed ? known.id : saveRun(ledger, payload, attempt, known);

  const recordedAt = iso(Date.now());
  const lastBefore = ledger.value<number | null>("SELECT max(id) FROM verdicts") ?? 0;
  const save = (row: VerdictRow): { verdict: number; outcome: Outcome } => {
    const { key, findingId, check, target, severity, score, text, detail } = row;
    ledger.run(
      `INSERT INTO verdicts
         (key, finding_id, suite, check_name, target, day, run_id, severity, score, text, detail, recorded_at)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING`,
      [key, findingId, suite, check, target, day, runId, severity, score, text, detail, recordedAt],
    );
    // Read back, so that the receipt tells what the table holds and not what was meant.
    const verdict = ledger.value<number>("SELECT id FROM verdicts WHERE key = ?", key);
    ledger.run("INSERT INTO sightings VALUES (?, ?) ON CONFLICT DO NOTHING", run, verdict);
    return { verdict, outcome: verdict > lastBefore ? "recorded" : "replayed" };
  };

  const rows: Receipt["rows"] = [];
  const stored = findings.map((finding, index) => {
    progress("recording findings", index);
    const { verdict, outcome } = save(finding);
    rows.push({ key: finding.key, outcome });
    const trendDay = countsOn(index);
    return { verdict, finding: saveFinding(ledger, payload, finding, { run, verdict, trendDay }) };
  });

  const key = payload.summaryKey(attempt);
  const score = findings.length;
  const detail = canonicalJson(countPerCheck(ledger, payload));
  const { outcome } = save({ key, target: SUMMARY_TARGET, score, text: `findings=${score}`, detail });
  const summary = { key, outcome, score: scoreOf(ledger, key) };
  const recorded = [...rows, summary].filter(({ outcome }) => outcome === "recorded").length;
  return { receipt: { recorded, replayed: rows.length + 1 - recorded, summary, rows }, run, attempt, stored };
}

function saveRun(ledger: Ledger, payload: Payload, attempt: number, known: StoredRun | undefined): number {
  const { suite, day, runId, checks, findings } = payload;
  for (const check of checks ?? new Set(findings.map((finding) => finding.check))) {
    ledger.run(
      "INSERT INTO suite_checks (suite, check_name) VALUES (?, ?) ON CONFLICT DO NOTHING",
      suite,
      check,
    );
  }
  // The trend counts one run, which ran whatever any of its attempts ran.
  const ran = checks && JSON.stringify([...new Set([...JSON.parse(known?.checks ?? "[]"), ...checks])]);
  return ledger.value(
    `INSERT INTO runs (suite, day, run_id, attempt, fingerprint, checks) VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET attempt = excluded.attempt, fingerprint = excluded.fingerprint, checks = excluded.checks
     RETURNING id`,
    [suite, day, runId, attempt, payload.fingerprint, ran],
  );
}

function saveFinding(
  ledger: Ledger,
  { suite, day }: Payload,
  { findingId, check, target }: KeyedFinding,
  { run, verdict, trendDay }: { run: number; verdict: number; trendDay: string | null },
): number {
  ledger.run(
    `INSERT INTO findings (finding_id, suite, check_name, target, first_day, verdict, opened_by)
     VALUES (?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET first_day = excluded.first_day WHERE excluded.first_day < first_day`,
    [findingId, suite, check, target, day, verdict, run],
  );
  const id = ledger.value<number>(
    "SELECT id FROM findings WHERE target = ? AND finding_id = ?",
    target,
    findingId,
  );
  if (trendDay) ledger.run("INSERT INTO finding_days VALUES (?, ?, 0) ON CONFLICT DO NOTHING", trendDay, id);
  return id;
}

function countPerCheck(ledger: Ledger, { suite, checks, findings }: Payload): Record<string, number> {
  const ran =
    checks ??
    ledger
      .all<{ name: string }>("SELECT check_name AS name FROM suite_checks WHERE suite = ?", suite)
      .map(({ name }) => name);
  const counts = new Map(ran.map((check) => [check, 0]));
  for (const { check } of findings) counts.set(check, (counts.get(check) ?? 0) + 1);
  return Object.fromEntries(counts);
}

function scoreOf(ledger: Ledger, summaryKey: string): number {
  return ledger.value("SELECT score FROM verdicts WHERE key = ?", summaryKey);
}

function keyReuse(ledger: Ledger, payload: Payload, known: StoredRun): SuperviseError {
  const key = payload.summaryKey(known.attempt);
  return new SuperviseError(
    "idempotency_key_reuse",
    `idempotency_key_reuse: run ${quote(payload.runId)} is stored as ${key} with findings=${scoreOf(ledger, key)}, ` +
      `and this call, with ${plural(payload.findings.length, "finding")}, says something else. ` +
      "Nothing was written; use a new run_id for a new run",
  );
}
