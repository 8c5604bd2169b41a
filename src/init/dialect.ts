import type { Engine } from "../source/session";
import type { Field } from "./tables";

// The little SQL in a guess that differs between engines.

/** Only for names and plain words, which hold no backslash. */
export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function asText(engine: Engine, sql: string): string {
  return `CAST(${sql} AS ${engine === "mysql" ? "CHAR" : "TEXT"})`;
}

export function concat(engine: Engine, parts: string[]): string {
  return engine === "sqlite" ? parts.join(" || ") : `CONCAT(${parts.join(", ")})`;
}

/** For a value that stands beside text in a CASE or a UNION. Only PostgreSQL insists on like types. */
export function besideText(engine: Engine, sql: string): string {
  return engine === "postgres" ? asText(engine, sql) : sql;
}

/** Holds whatever the column's type, and whatever the case of its words. */
export function isAmong(engine: Engine, sql: string, words: string[]): string {
  return `lower(${besideText(engine, sql)}) IN (${words.map(literal).join(", ")})`;
}

/** The one time, or the other where it is NULL. Times of unlike types are still read as text. */
export function firstTime(engine: Engine, one: Field, other: Field): string {
  const both = [one, other].map(({ sql }) => (one.type === other.type ? sql : besideText(engine, sql)));
  return `COALESCE(${both.join(", ")})`;
}

export function isFilled(engine: Engine, sql: string): string {
  return `${asText(engine, sql)} <> ''`;
}
