import { compareText } from "../../common/collections";
import type { Id } from "../../model/id";
import { utcDay } from "../../time/day";
import { DAY } from "../../time/duration";
import { EARLIEST, LATEST, SCALES } from "../../time/instant";
import type { Filter, View } from "../session";
import { type Connection, quoteText } from "./connection";

/** `test` decides. `seek` lets through at least the same rows, as ranges that an index can serve. */
interface Condition {
  test: string;
  seek?: string;
}

/** One WHERE clause per filter. Between them they yield each row that any filter passes, once. */
export function conditionsOf(db: Connection, view: View, filters: Filter[]): string[] {
  const conditions = filters.map((filter) => conditionOf(db, view, filter));
  return conditions.map(({ test, seek }, index) => {
    const notReadYet = conditions.slice(0, index).map((earlier) => `(${earlier.test}) IS NOT TRUE`);
    return [`(${test})`, ...notReadYet, `(${seek ?? 1})`].join(" AND ");
  });
}

function conditionOf(db: Connection, view: View, filter: Filter): Condition {
  switch (filter.is) {
    case "null":
      return isNull(filter.columns);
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
  return { test: `${column} IN (SELECT value FROM json_each(${quoteText(`[${spellings}]`)}))` };
}

/** A filter of its own: inside an OR, this would force a full scan of a NOT NULL column. */
function isNull(columns: string[]): Condition {
  return { test: columns.map((column) => `${column} IS NULL`).join(" AND ") };
}

/** Values other than the given lower-case words. */
function isNoneOf(column: string, words: string[]): Condition {
  if (words.length === 0) return { test: `${column} IS NOT NULL` };
  const spellings = words.flatMap((word) => [
    word,
    word.toUpperCase(),
    word[0]?.toUpperCase() + word.slice(1),
  ]);
  // A numeric column compares a word of digits as a number, and puts numbers before text.
  const rank = (word: string): number => (/^-?\d+$/.test(word) ? Number(word) : Number.MAX_VALUE);
  const points = [...new Set(spellings)]
    .sort((a, b) => rank(a) - rank(b) || compareText(a, b))
    .map(quoteText);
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
function isNotBefore(db: Connection, view: View, column: string, from: number): Condition {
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
  const holdsNumbers = db.prepare(`SELECT 1 FROM ${view.sql} WHERE ${column} < '' LIMIT 1`).get();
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
