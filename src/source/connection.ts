import { dirname } from "node:path";
import Database from "better-sqlite3";
import { codeOf, messageOf, SuperviseError } from "../errors";
import { statIfPresent } from "../files";

export type Connection = Database.Database;

/** A value as SQLite hands it over, with integers exact. */
export type Raw = bigint | number | string | Buffer | null;

const LOCK_WAIT_SECONDS = 5;

/** Runs `read` on one read-only snapshot, and lets go of it at once. */
export function inSnapshot<Result>(path: string, read: (db: Connection) => Result): Result {
  const file = statIfPresent(path);
  if (!file)
    throw unreadable(`there is no database at ${path}; check --db, or create one with \`supervise init\``);
  if (!file.isFile()) throw unreadable(`${path} is not a file; give --db the database itself`);
  let db: Connection | undefined;
  try {
    db = new Database(path, { readonly: true, fileMustExist: true, timeout: LOCK_WAIT_SECONDS * 1000 });
    // Pages are read once, so a small cache does. The first read takes the snapshot.
    db.exec("BEGIN; SELECT 1 FROM sqlite_schema LIMIT 1; PRAGMA cache_size = -2000");
    return read(db);
  } catch (error) {
    throw codeOf(error).startsWith("SQLITE_") ? unreadable(explain(path, error)) : error;
  } finally {
    db?.close();
  }
}

export function unreadable(message: string): SuperviseError {
  return new SuperviseError("source_unreadable", message);
}

function explain(path: string, error: unknown): string {
  const code = codeOf(error);
  if (code.startsWith("SQLITE_BUSY")) {
    return `${path} stayed locked for ${LOCK_WAIT_SECONDS} s; try again when its writer is done`;
  }
  if (code === "SQLITE_NOTADB") return `${path} is not a SQLite database; check --db`;
  if (code.startsWith("SQLITE_CORRUPT")) return `${path} is damaged; run PRAGMA integrity_check on it`;
  if (code === "SQLITE_READONLY_ROLLBACK") {
    return `${path} holds a write that a crash left unfinished; open it once with the automation or sqlite3, which rolls that back`;
  }
  if (code.startsWith("SQLITE_READONLY")) {
    return `${path} is in WAL mode, where a reader must create side files in the folder ${dirname(path)}; run as a user with permission to write there`;
  }
  if (code.startsWith("SQLITE_CANTOPEN")) {
    return `${path} cannot be opened; check this user's permission for it, its folder and any -wal and -shm files`;
  }
  return `${path} could not be read (${messageOf(error)}); check the file and the config's SELECTs`;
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
