import { appendFileSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { codeOf, messageOf, SuperviseError } from "../common/errors";
import { modeLike } from "../common/file-mode";
import { isSameFile, statIfPresent } from "../common/files";
import { openDatabase } from "../common/sqlite";
import { Ledger } from "./ledger";
import { migrate } from "./migrate";
import { APPLICATION_ID, FORMAT, SCHEMA } from "./schema";

const LOCK_WAIT_SECONDS = 15;
/** The format of a file with nothing in it. */
const EMPTY = 0;

export interface LedgerFile {
  path: string;
  /** The source's file, if one is named. A new ledger is as private as that is. */
  source: string | undefined;
}

/** Idle, a connection holds no lock, so a server keeps its last one and a call costs little but its commit. */
let kept: { path: string; file: Stats | undefined; ledger: Ledger } | undefined;

/** One durable transaction, all or nothing. The first one creates the ledger. */
export function writeLedger<Result>(file: LedgerFile, write: (ledger: Ledger) => Result): Result {
  if (!statIfPresent(file.path)) createEmpty(file);
  return transact(file.path, "IMMEDIATE", (ledger, format) => write(upToDate(ledger, format)));
}

/** It changes nothing: a ledger that does not exist yet reads as empty, and an old one is migrated in memory. */
export function readLedger<Result>({ path }: LedgerFile, read: (ledger: Ledger) => Result): Result {
  if (!statIfPresent(path)) return readEmptyLedger(read);
  return transact(path, "DEFERRED", (ledger, format) => {
    if (format === FORMAT) return read(ledger);
    return format === EMPTY ? readEmptyLedger(read) : readInMemory(ledger.db.serialize(), format, read);
  });
}

export function readEmptyLedger<Result>(read: (ledger: Ledger) => Result): Result {
  return readInMemory(":memory:", EMPTY, read);
}

function readInMemory<Result>(
  content: string | Buffer,
  format: number,
  read: (ledger: Ledger) => Result,
): Result {
  const db = openDatabase(content);
  try {
    return read(upToDate(new Ledger(db), format));
  } finally {
    db.close();
  }
}

function upToDate(ledger: Ledger, format: number): Ledger {
  if (format === EMPTY) ledger.db.exec(SCHEMA);
  else if (format < FORMAT) migrate(ledger.db);
  return ledger;
}

/** For operations on which a mistyped path would otherwise look like an empty ledger. */
export function existing(file: LedgerFile): LedgerFile {
  if (statIfPresent(file.path)) return file;
  throw new SuperviseError(
    "no_ledger",
    `there is no ledger at ${file.path}; check the path, or record a run first`,
  );
}

function createEmpty({ path, source }: LedgerFile): void {
  try {
    appendFileSync(path, "", { mode: modeLike(source, path) });
  } catch (error) {
    throw unavailable(
      codeOf(error) === "ENOENT"
        ? `the ledger's folder ${dirname(path)} does not exist; check --ledger, or create the folder`
        : `the ledger ${path} cannot be created (${codeOf(error)}); give this user permission to write its folder`,
    );
  }
}

function transact<Result>(
  path: string,
  mode: "IMMEDIATE" | "DEFERRED",
  work: (ledger: Ledger, format: number) => Result,
): Result {
  try {
    const ledger = connect(path);
    ledger.run(`BEGIN ${mode}`);
    const result = work(ledger, formatOf(ledger, path));
    ledger.run("COMMIT");
    return result;
  } catch (error) {
    // Closing rolls back.
    disconnect();
    throw codeOf(error).startsWith("SQLITE_") ? unavailable(explain(path, error)) : error;
  }
}

function connect(path: string): Ledger {
  const file = statIfPresent(path);
  if (kept?.path === path && isSameFile(kept.file, file)) return kept.ledger;
  disconnect();
  // SQLite would take a file of one byte for an empty database.
  if (file && (!file.isFile() || file.size === 1)) throw unavailable(notALedger(path));
  // Readers open it for writing too: only so can they roll back the journal of a killed writer.
  const ledger = new Ledger(openDatabase(path, { timeout: LOCK_WAIT_SECONDS * 1000 }));
  kept = { path, file, ledger };
  // With a rollback journal, only EXTRA makes a commit outlast a power cut.
  ledger.db.exec("PRAGMA synchronous = EXTRA; PRAGMA cache_size = -131072; PRAGMA temp_store = MEMORY");
  return ledger;
}

function disconnect(): void {
  kept?.ledger.db.close();
  kept = undefined;
}

function formatOf(ledger: Ledger, path: string): number {
  const application = ledger.value<number>("PRAGMA application_id");
  const format = ledger.value<number>("PRAGMA user_version");
  if (application === APPLICATION_ID && format > EMPTY && format <= FORMAT) return format;
  if (application === APPLICATION_ID && format > FORMAT) {
    throw unavailable(
      `the ledger ${path} has the newer format ${format}, and this version reads ${FORMAT}; upgrade supervise`,
    );
  }
  if (application === 0 && format === EMPTY && !ledger.get("SELECT 1 FROM sqlite_schema")) return EMPTY;
  throw unavailable(notALedger(path));
}

function unavailable(message: string): SuperviseError {
  return new SuperviseError("ledger_unavailable", message);
}

function notALedger(path: string): string {
  return `${path} is not a supervise ledger, and was left untouched; give --ledger another path`;
}

function explain(path: string, error: unknown): string {
  const code = codeOf(error);
  if (code === "SQLITE_NOTADB") return notALedger(path);
  if (code.startsWith("SQLITE_BUSY")) {
    return `the ledger ${path} stayed locked for ${LOCK_WAIT_SECONDS} s; close whatever holds it, then try again`;
  }
  if (code === "SQLITE_FULL" || code.startsWith("SQLITE_IOERR")) {
    return `the ledger ${path} could not be written, as the disk is full or failing; free some space, then try again`;
  }
  if (/^SQLITE_(?:READONLY|CANTOPEN|PERM)/.test(code)) {
    return `the ledger ${path} is read-only or out of reach; give this user permission to write it and its folder`;
  }
  return `the ledger ${path} failed (${messageOf(error)}); run PRAGMA integrity_check on it, or restore a backup`;
}
