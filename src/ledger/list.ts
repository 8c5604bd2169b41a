import { memoize } from "../common/collections";
import { hasLabels, LABELS, type Labels, SUMMARY_TARGET } from "../model/finding";
import type { CheckPage, CheckRow } from "../model/results";
import { maskName } from "../secrets/mask";
import type { Ledger } from "./ledger";

/** Text is in NFC already. */
export interface ListQuery extends Labels {
  suite?: string;
  check?: string;
  target?: string;
  day?: string;
  run_id?: string;
  key?: string;
  summaries?: boolean;
  cursor?: string;
  /** 0 for all. */
  limit: number;
}

// Narrowest first. Only the first that is given may use its index: the unary + hides the others from the planner.
const CONDITIONS: [keyof ListQuery, string][] = [
  ["key", "key = @key"],
  [
    "run_id",
    "id IN (SELECT verdict FROM runs JOIN sightings ON sightings.run = runs.id WHERE runs.run_id = @run_id)",
  ],
  ["day", "day = @day"],
  ["target", "target IN (@target, @masked)"],
  ["summaries", `target = '${SUMMARY_TARGET}'`],
  ["check", "check_name = @check"],
  ["suite", "suite = @suite"],
];

export function listRows(ledger: Ledger, query: ListQuery): CheckPage {
  const conditions = CONDITIONS.filter(([field]) => query[field]).map(([, sql], index) =>
    index === 0 ? sql : `+${sql}`,
  );
  if (LABELS.some((label) => query[label])) {
    ledger.db.function(
      "is_wanted",
      memoize((labels: string) => Number(hasLabels(JSON.parse(labels), query))),
    );
    conditions.push("is_wanted(labels)");
  }
  const found = ledger.all<
    Omit<CheckRow, "detail" | "labels"> & { id: number; detail: string; labels: string }
  >(
    `SELECT id, key, finding_id, suite, check_name AS "check", target, day, run_id, severity, score, text, detail, recorded_at,
       labels, cause
     FROM verdicts WHERE ${[...conditions, "id < @before"].join(" AND ")} ORDER BY id DESC LIMIT @rows`,
    {
      ...query,
      masked: maskName(query.target ?? ""),
      before: Number(query.cursor ?? Number.MAX_SAFE_INTEGER),
      rows: query.limit === 0 ? -1 : query.limit + 1,
    },
  );
  const page = found.slice(0, query.limit || undefined);
  return {
    rows: page.map(({ id: _id, ...row }) => ({
      ...row,
      detail: JSON.parse(row.detail),
      labels: JSON.parse(row.labels),
    })),
    next_cursor: page.length < found.length ? String(page.at(-1)?.id) : null,
  };
}
