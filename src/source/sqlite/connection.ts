import type Database from "better-sqlite3";
import { openDatabase } from "../../common/sqlite";
import { LOCK_WAIT_SECONDS } from "../session";

export type Connection = Database.Database;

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

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function quoteText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}
