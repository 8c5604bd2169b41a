import { utcDay } from "../../time/day";
import { DAY } from "../../time/duration";
import { EARLIEST, LATEST, SCALES } from "../../time/instant";
import type { View } from "../view";
import { type Connection, quoteText } from "./connection";

/**
 * Rows to read. A filter only ever rules out values that it recognises, so an odd one is always read.
 * `test` decides. `seek` lets through at least the same rows, as ranges that an index can serve.
 */
export interface Filter {
  test: string;
  seek?: string;
}

export const EVERY_ROW: Filter = { test: "1" };

/** A filter of its own: inside an OR, this would force a full scan of a NOT NULL column. */
export function isNull(...columns: string[]): Filter {
  return { test: columns.map((column) => `${column} IS NULL`).join(" AND ") };
}

/** Values other than the given lower-case words. */
export function isNoneOf(column: string, words: string[]): Filter {
  const spellings = words.flatMap((word) => [
    word,
    word.toUpperCase(),
    word[0]?.toUpperCase() + word.slice(1),
  ]);
  const points = spellings.sort().map(quoteText);
  return {
    test: `lower(trim(${column})) NOT IN (${words.map(quoteText).join(", ")})`,
    seek: outside(
      column,
      points.map((point) => [point, point]),
      ">",
    ),
  };
}

/** Times that are not plainly older than `from`. */
export function isNotBefore(db: Connection, view: View, column: string, from: number): Filter {
  // No offset moves a time by as much as a day.
  const cutoff = Math.min(from - DAY, LATEST - DAY);
  if (cutoff <= EARLIEST) return { test: `${column} IS NOT NULL` };

  const cutoffDay = utcDay(cutoff);
  const oldYears: [string, string][] = [];
  for (let year = 2000; `${year}` < cutoffDay; year++) {
    // The bounds must not look like numbers, as "2000." does, or a numeric column would compare them as such.
    const end = `${year}-~`;
    oldYears.push([`'${year}-'`, `'${cutoffDay.startsWith(`${year}`) ? cutoffDay : end}'`]);
  }
  const oldNumbers = SCALES.map(({ fromInstant }): [string, string] => [
    `${fromInstant(EARLIEST)}`,
    `${fromInstant(cutoff)}`,
  ]);
  const isOldNumber = oldNumbers.map(([low, high]) => `CAST(${column} AS REAL) BETWEEN ${low} AND ${high}`);
  // A TEXT column would compare the numeric bounds as text. It holds no numbers, so it needs none.
  const holdsNumbers = db.prepare(`SELECT 1 FROM ${view.name} WHERE ${column} < '' LIMIT 1`).get();
  return {
    test: `NOT CASE
      WHEN ${column} >= '2000-' AND ${column} < '${cutoffDay}' AND ${column} GLOB '20[0-9][0-9]-*' THEN 1
      WHEN ${column} = CAST(${column} AS NUMERIC) THEN ${isOldNumber.join(" OR ")}
      WHEN ${column} IS NOT NULL THEN 0 END`,
    seek: outside(column, holdsNumbers ? [...oldNumbers, ...oldYears] : oldYears, ">="),
  };
}

/** The gaps around sorted ranges. The hints keep the planner from taking so many terms for a full scan. */
function outside(column: string, ranges: [string, string][], pastEnd: ">" | ">="): string {
  const rare = (operator: string, bound: string): string =>
    `likelihood(${column} ${operator} ${bound}, 0.0001)`;
  const after = ranges.map(([, end]) => rare(pastEnd, end));
  const gaps = ranges.map(([start], index) =>
    [after[index - 1], rare("<", start)].filter(Boolean).join(" AND "),
  );
  return [...gaps, after.at(-1)].join(" OR ");
}

/** One FROM clause per filter. Between them they yield each row that any filter passes, once. */
export function passes(view: View, filters: Filter[]): string[] {
  return filters.map(({ test, seek }, index) => {
    const notReadYet = filters.slice(0, index).map((earlier) => `(${earlier.test}) IS NOT TRUE`);
    return `${view.name} WHERE ${[`(${test})`, ...notReadYet, `(${seek ?? 1})`].join(" AND ")}`;
  });
}
