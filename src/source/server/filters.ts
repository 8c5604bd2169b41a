import type { Id } from "../../model/id";
import { utcDay } from "../../time/day";
import { EARLIEST, SCALES } from "../../time/instant";
import { plainlyBefore, spellingsOf } from "../filter-rules";
import type { Filter } from "../session";
import type { Driver, Family } from "./driver";

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** A column's SQL and its family. */
export type Typed = [sql: string, family: Family];

/**
 * A server's columns have one type each, so a filter is a plain condition that its indexes can serve.
 * Ids are looked for in each of the Unicode `forms`.
 */
export function conditionOf(
  driver: Driver,
  filter: Filter,
  columnOf: (name: string) => Typed,
  forms: string[],
): string {
  switch (filter.is) {
    case "null":
      return filter.columns.map((name) => `${columnOf(name)[0]} IS NULL`).join(" AND ");
    case "none of":
      return isNoneOf(driver, columnOf(filter.column), filter.words);
    case "not before":
      return isNotBefore(driver, columnOf(filter.column), filter.time);
    case "one of":
      return isOneOf(driver, columnOf(filter.column), filter.ids, forms);
  }
}

function isNoneOf(driver: Driver, [column, family]: Typed, words: string[]): string {
  const listed = family === "number" ? words.filter(isInteger) : spellingsOf(words).map(driver.quoteText);
  if (listed.length === 0) return `${column} IS NOT NULL`;
  return `${family === "number" ? column : driver.asText(column, family)} NOT IN (${listed})`;
}

function isNotBefore(driver: Driver, [column, family]: Typed, from: number): string {
  const cutoff = plainlyBefore(from);
  if (cutoff === undefined || family === "uuid") return `${column} IS NOT NULL`;
  if (family === "text" || family === "other") {
    const text = driver.asText(column, family);
    return `(${text} < '2000' OR ${text} >= '${utcDay(cutoff)}' OR ${text} NOT LIKE '20__-%')`;
  }
  const old =
    family === "number"
      ? SCALES.map(({ fromInstant }) =>
          [fromInstant(EARLIEST), fromInstant(cutoff)].map((bound) => BigInt(Math.floor(bound))),
        )
      : [[EARLIEST, cutoff].map((bound) => driver.timeLiteral(bound, family))];
  const gaps = [...old, []].map(([start], index) =>
    [old[index - 1] && `${column} >= ${old[index - 1]?.[1]}`, start && `${column} < ${start}`]
      .filter(Boolean)
      .join(" AND "),
  );
  return `(${gaps.join(" OR ")})`;
}

/** An id that the column's type cannot hold would be an error, and matches nothing. */
function isOneOf(driver: Driver, [column, family]: Typed, ids: Id[], forms: string[]): string {
  const texts = ids.map(String);
  const listed =
    family === "number"
      ? texts.filter(isInteger)
      : texts
          .filter((id) => family !== "uuid" || UUID.test(id))
          .flatMap((id) => [...new Set(forms.map((form) => id.normalize(form)))])
          .map(driver.quoteText);
  if (listed.length === 0) return "FALSE";
  return `${family === "other" ? driver.asText(column, family) : column} IN (${listed})`;
}

function isInteger(text: string): boolean {
  return /^-?\d{1,20}$/.test(text);
}
