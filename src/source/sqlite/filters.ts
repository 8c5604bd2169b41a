import { compareText } from "../../common/collections";
import type { Id } from "../../model/id";
import { utcDay } from "../../time/day";
import { EARLIEST, SCALES } from "../../time/instant";
import { plainlyBefore, spellingsOf } from "../filter-rules";
import type { Filter, View } from "../session";
import { type Connection, quoteText } from "./connection";

/** `test` decides. `seek` lets through at least the same rows, as ranges that an index can serve. */
interface Condition {
  test: string;
  seek?: () => string;
}

type Range = [start: string, end: string];

/**
 * WHERE clauses that between them yield each row that any filter passes, once. Each filter is a clause of its
 * own, since an OR would keep SQLite from the indexes. If one needs a full scan anyway, that scan serves all.
 */
export function conditionsOf(db: Connection, view: View, filters: Filter[]): string[] {
  const conditions = filters.map((filter) => conditionOf(db, view, filter));
  if (filters.some((filter) => !isIndexed(db, view, filter)))
    return [conditions.map(({ test }) => `(${test})`).join(" OR ")];
  return conditions.map(({ test, seek }, index) => {
    const notReadYet = conditions.slice(0, index).map((earlier) => `(${earlier.test}) IS NOT TRUE`);
    return [`(${test})`, ...notReadYet, `(${seek?.() ?? 1})`].join(" AND ");
  });
}

function isIndexed(db: Connection, view: View, filter: Filter): boolean {
  const column = filter.is === "null" ? filter.columns[0] : filter.column;
  const plan = db.prepare(`EXPLAIN QUERY PLAN SELECT 1 FROM ${view.sql} WHERE ${column} = ?`).all("") as {
    detail: string;
  }[];
  return !plan.some(({ detail }) => detail.startsWith("SCAN"));
}

function conditionOf(db: Connection, view: View, filter: Filter): Condition {
  switch (filter.is) {
    case "null":
      return { test: filter.columns.map((column) => `${column} IS NULL`).join(" AND ") };
    case "none of":
      return isNoneOf(filter.column, filter.words);
    case "not before":
      return isNotBefore(db, view, filter.column, filter.time);
    case "one of":
      return isOneOf(filter.column, filter.ids);
  }
}

/** Another table may hold an id as an integer or as text, composed or not. */
function isOneOf(column: string, ids: Id[]): Condition {
  const spellings = ids.flatMap((id) =>
    typeof id === "number" || /^-?[1-9]\d{0,18}$/.test(id)
      ? [id, `"${id}"`]
      : [...new Set([id, id.normalize("NFD")])].map((form) => JSON.stringify(form)),
  );
  const listed = `${column} IN (SELECT value FROM json_each(${quoteText(`[${spellings}]`)}))`;
  if (!ids.every((id) => typeof id === "number")) return { test: listed };
  // In a full scan, most rows are older than all of these, which is far quicker to see than to look up.
  const least = ids.reduce((a, b) => Math.min(a, b), Number.MAX_SAFE_INTEGER);
  return { test: `+${column} >= ${least} AND ${listed}` };
}

/** Values other than the given lower-case words. */
function isNoneOf(column: string, words: string[]): Condition {
  if (words.length === 0) return { test: `${column} IS NOT NULL` };
  // A numeric column compares a word of digits as a number, and puts numbers before text.
  const rank = (word: string): number => (/^-?\d+$/.test(word) ? Number(word) : Number.MAX_VALUE);
  const points = spellingsOf(words)
    .sort((a, b) => rank(a) - rank(b) || compareText(a, b))
    .map(quoteText);
  return {
    test: `${column} NOT IN (${points}) AND lower(trim(${column})) NOT IN (${words.map(quoteText)})`,
    seek: () =>
      outside(
        column,
        points.map((point) => [point, point]),
        ">",
      ),
  };
}

/** Times that are not plainly older than `from`. */
function isNotBefore(db: Connection, view: View, column: string, from: number): Condition {
  const cutoff = plainlyBefore(from);
  if (cutoff === undefined) return { test: `${column} IS NOT NULL` };

  const cutoffDay = utcDay(cutoff);
  const oldYears: Range[] = [];
  for (let year = 2000; `${year}` < cutoffDay; year++) {
    // The bounds must not look like numbers, as "2000." does, or a numeric column would compare them as such.
    oldYears.push([`'${year}-'`, `'${cutoffDay.startsWith(`${year}`) ? cutoffDay : `${year}-~`}'`]);
  }
  const oldNumbers = SCALES.map(
    ({ fromInstant }): Range => [`${fromInstant(EARLIEST)}`, `${fromInstant(cutoff)}`],
  );
  // Epoch seconds and milliseconds are the commonest, and so are tried first.
  const isOldNumber = [...oldNumbers.slice(1), ...oldNumbers.slice(0, 1)].map(
    ([low, high]) => `CAST(${column} AS REAL) BETWEEN ${low} AND ${high}`,
  );
  // Comparing is quicker than matching a pattern.
  const recentYears = oldYears
    .slice(-3)
    .reverse()
    .map(([start, end]) => `${column} BETWEEN ${start} AND ${end}`);
  // A TEXT column would compare the numeric bounds as text. It holds no numbers, so it needs none.
  const holdsNumbers = (): unknown =>
    db.prepare(`SELECT 1 FROM ${view.sql} WHERE ${column} < '' LIMIT 1`).get();
  return {
    test: `CASE
      WHEN ${column} >= '2000-' AND ${column} < '${cutoffDay}' AND (${recentYears.join(" OR ")} OR ${column} GLOB '20[0-9][0-9]-*') THEN 0
      WHEN ${column} = CAST(${column} AS NUMERIC) THEN CASE WHEN ${isOldNumber.join(" OR ")} THEN 0 ELSE 1 END
      WHEN ${column} IS NOT NULL THEN 1 END`,
    seek: () => outside(column, holdsNumbers() ? [...oldNumbers, ...oldYears] : oldYears, ">="),
  };
}

/** The gaps around sorted ranges. The hints keep the planner from taking so many terms for a full scan. */
function outside(column: string, ranges: Range[], pastEnd: ">" | ">="): string {
  const rare = (operator: string, bound: string): string =>
    `likelihood(${column} ${operator} ${bound}, 0.0001)`;
  const after = ranges.map(([, end]) => rare(pastEnd, end));
  const gaps = ranges.map(([start], index) =>
    [after[index - 1], rare("<", start)].filter(Boolean).join(" AND "),
  );
  return [...gaps, after.at(-1)].join(" OR ");
}
