import type { ReportedFinding } from "../model/results";
import { iso } from "../time/day";
import type { Ledger } from "./connection";
import { FOREVER } from "./schema";

/** A finding as the ledger last saw it. */
export interface StoredFinding {
  id: number;
  suite: string;
  /** Goes up each time that it is resolved or returns. */
  edition: number;
  isOpenState: boolean;
  isResolved: boolean;
  ackedUntil: number | null;
  ackReason: string | null;
  reported: ReportedFinding;
}

type Row = Pick<ReportedFinding, "check" | "target" | "severity" | "text" | "key"> & {
  id: number;
  suite: string;
  edition: number;
  detail: string;
  opened_at: number;
  current_until: number;
  resolved_by: number | null;
  acked_until: number | null;
  ack_reason: string | null;
};

/** Built-in suites' findings, where `f` is the finding and `v` its latest verdict. */
export function selectFindings(
  ledger: Ledger,
  condition: string,
  parameters: { now: number } & Record<string, unknown>,
): StoredFinding[] {
  const rows = ledger.all<Row>(
    `SELECT f.id, f.suite, f.edition, f.opened_at, f.current_until, f.resolved_by, f.acked_until, f.ack_reason,
       f.check_name AS "check", v.target, v.severity, v.text, v.detail, v.key
     FROM findings f JOIN verdicts v ON v.id = f.verdict
     WHERE f.current_until IS NOT NULL AND ${condition} ORDER BY +f.id`,
    parameters,
  );
  return rows.map(({ id, suite, edition, check, target, severity, text, key, ...row }) => ({
    id,
    suite,
    edition,
    isOpenState: row.current_until === FOREVER,
    isResolved: row.resolved_by !== null,
    ackedUntil: row.acked_until,
    ackReason: row.ack_reason,
    reported: {
      check,
      target,
      severity,
      state: "ongoing",
      acked: (row.acked_until ?? 0) > parameters.now,
      text,
      detail: JSON.parse(row.detail),
      key,
      first_seen: iso(row.opened_at),
    },
  }));
}

/** Open states, and what else was reported in the week before `now` or, if earlier, the suite's last run. */
export function currentFindings(ledger: Ledger, now: number): StoredFinding[] {
  const suites = ledger.all<{ suite: string; last: number | null }>(
    `SELECT suite, (SELECT max(at) FROM runs WHERE runs.suite = known.suite AND at IS NOT NULL) AS last
     FROM (SELECT DISTINCT suite FROM suite_checks) known WHERE last IS NOT NULL`,
  );
  return suites.flatMap(({ suite, last }) =>
    selectFindings(
      ledger,
      "f.suite = @suite AND f.current_until > min(@now, @last) AND f.resolved_by IS NULL",
      { suite, last, now },
    ),
  );
}
