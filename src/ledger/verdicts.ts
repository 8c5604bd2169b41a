import { memoize } from "../common/collections";
import { type Labels, SUMMARY_TARGET, type Verdict } from "../model/finding";
import type { Outcome, Receipt } from "../model/results";
import { iso } from "../time/day";
import { canonicalJson } from "./fingerprint";
import { type RunName, summaryKey } from "./keys";
import type { Ledger } from "./ledger";

type VerdictRow = Partial<Verdict> & Pick<Verdict, "key"> & { score?: number };

/** A column of the verdict `v`, without any secret that an earlier release left in it. */
export function shown(column: "key" | "target" | "text" | "detail"): string {
  return `coalesce(v.masked ->> '${column}', v.${column})`;
}

/** A verdict as JSON, where `v` is its row and `f` its finding's. */
export const VERDICT_JSON = `json_object('key', ${shown("key")}, 'findingId', v.finding_id, 'check', v.check_name,
  'kind', f.kind, 'target', ${shown("target")}, 'severity', v.severity, 'text', ${shown("text")},
  'detail', ${shown("detail")}, 'labels', json(v.labels), 'cause', v.cause)`;

export interface Saved {
  receipt: Receipt;
  /** The row of each verdict, in their order. */
  ids: number[];
}

/** Records what a run said, and its summary, which counts each of the `checks` that ran. */
export function saveVerdicts(
  ledger: Ledger,
  run: RunName & { id: number; attempt: number },
  verdicts: Verdict[],
  checks: string[],
): Saved {
  const counts = new Map(checks.map((check) => [check, 0]));
  for (const { check } of verdicts) counts.set(check, (counts.get(check) ?? 0) + 1);
  const key = summaryKey(run, run.attempt);
  const score = verdicts.length;
  const detail = canonicalJson(Object.fromEntries(counts));
  const rows: VerdictRow[] = [
    ...verdicts,
    { key, target: SUMMARY_TARGET, score, text: `findings=${score}`, detail },
  ];

  const first = ledger.nextId("verdicts");
  const labelsJson = memoize((labels: Labels | undefined) => JSON.stringify(labels ?? {}));
  const inserted = ledger.insert(
    "verdicts",
    rows,
    {
      key: (row) => row.key,
      finding_id: (row) => row.findingId,
      suite: run.suite,
      check_name: (row) => row.check,
      target: (row) => row.target,
      day: run.day,
      run_id: run.runId,
      severity: (row) => row.severity,
      score: (row) => row.score,
      text: (row) => row.text,
      detail: (row) => row.detail,
      recorded_at: iso(Date.now()),
      labels: (row) => labelsJson(row.labels),
      cause: (row) => row.cause,
    },
    "ignore",
  );
  // The receipt tells what the table holds, and not what was meant. If it took every row, they are in order.
  const ids = inserted === rows.length ? rows.map((_, index) => first + index) : idsOf(ledger, rows);
  ledger.run(
    `INSERT OR IGNORE INTO sightings SELECT ?, value FROM json_each(?)`,
    run.id,
    JSON.stringify(ids),
  );

  const outcomes = rows.map(({ key }, index) => ({
    key,
    outcome: ((ids[index] as number) >= first ? "recorded" : "replayed") as Outcome,
  }));
  const summary = { ...(outcomes.pop() as Receipt["rows"][number]), score: scoreOf(ledger, key) };
  return {
    ids: ids.slice(0, -1),
    receipt: { recorded: inserted, replayed: rows.length - inserted, summary, rows: outcomes },
  };
}

function idsOf(ledger: Ledger, rows: VerdictRow[]): number[] {
  const keys = JSON.stringify(rows.map(({ key }) => key));
  const query =
    "SELECT json_group_array((SELECT id FROM verdicts WHERE key = given.value)) FROM json_each(?) given";
  return JSON.parse(ledger.value(query, keys));
}

export function scoreOf(ledger: Ledger, summaryKey: string): number {
  return ledger.value("SELECT score FROM verdicts WHERE key = ?", summaryKey);
}
