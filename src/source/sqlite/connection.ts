import type Database from "better-sqlite3";
import { SuperviseError } from "../../common/errors";
import { openDatabase } from "../../common/sqlite";

export type Connection = Database.Database;

/** A value as SQLite hands it over, with integers exact. */
export type Raw = bigint | number | string | Buffer | null;

export const LOCK_WAIT_SECONDS = 5;

/** A read-only connection, inside a transaction. access.ts says when that is harmless. */
export function connect(path: string): Connection {
  const db = openDatabase(path, { readonly: true, fileMustExist: true, timeout: LOCK_WAIT_SECONDS * 1000 });
  try {
    // Pages are read once, so a small cache does. The first read takes the snapshot.
    return db.exec("BEGIN; SELECT 1 FROM sqlite_schema LIMIT 1; PRAGMA cache_size = -2000");
  } catch (error) {
    db.close();
    throw error;
  }
}

export function unreadable(message: string): SuperviseError {
  return new SuperviseError("source_unreadable", message);
}

let scans = 0;

/**
 * Calls `visit` with the columns of each row. As a SQL function it costs far less than iterate()
 * and, unlike fetching whole columns, holds no more than one row.
 */
export function scan(
  db: Connection,
  query: { columns: string[]; from: string; parameters?: unknown[] },
  visit: (...values: Raw[]) => void,
): void {
  const name = `supervise_visit_${scans++}`;
  db.function(name, { varargs: true, safeIntegers: true, directOnly: true }, visit as () => void);
  db.prepare(`SELECT count(${name}(${query.columns.join(", ")})) FROM ${query.from}`).get(
    ...(query.parameters ?? []),
  );
}

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function quoteText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}
