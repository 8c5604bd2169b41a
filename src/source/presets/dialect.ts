import type { Engine } from "../session";

// The few expressions that the presets need and the engines spell differently.

/** The text at a path such as `$[0].body`, on SQLite or MySQL. MySQL unquotes JSON's null to the word. */
export function jsonText(engine: Engine, column: string, path: string): string {
  const value = `json_extract(${column}, '${path}')`;
  return engine === "mysql" ? `NULLIF(json_unquote(${value}), 'null')` : value;
}

export function minuteBefore(engine: Engine, time: string): string {
  return engine === "sqlite" ? `datetime(${time}, '-1 minute')` : `${time} - INTERVAL '1' MINUTE`;
}

/**
 * A TIMESTAMP as Laravel wrote it. Laravel writes UTC and sets no zone for its session, so MySQL takes that
 * for a time in the server's own zone.
 */
export function laravelTime(engine: Engine, column: string): string {
  return engine === "mysql" ? `CONVERT_TZ(${column}, @@session.time_zone, @@global.time_zone)` : column;
}
