import { appendFileSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import type Database from "better-sqlite3";
import { memoize } from "../common/collections";
import { codeOf, messageOf, SuperviseError } from "../common/errors";
import { modeLike } from "../common/file-mode";
import { isSameFile, statIfPresent } from "../common/files";
import { openDatabase } from "../common/sqlite";
import { maskName } from "../secrets/mask";
import { APPLICATION_ID, FORMAT, SCHEMA } from "./schema";

const LOCK_WAIT_SECONDS = 15;

export interface LedgerFile {
  path: string;
  /** The source's file, if one is named. A new ledger is as private as that is. */
  source: string | undefined;
}

/** A connection to a ledger, handed out only inside a transaction. */
export class Ledger {
  readonly db: Database.Database;
  readonly #statement = memoize((sql: string) => this.db.prepare(sql));

  constructor(path: string) {
    this.db = openDatabase(path, { timeout: LOCK_WAIT_SECONDS * 1000 });
    this.db.function("masked", { deterministic: true }, maskName);
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.#statement(sql).get(...parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.#statement(sql).all(...parameters) as Row[];
  }

  run(sql: string, ...parameters: unknown[]): Database.RunResult {
    return this.#statement(sql).run(...parameters);
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...parameters: unknown[]): Value {
    return this.#statement(sql)
      .pluck()
      .get(...parameters) as Value;
  }
}

/** Idle, a connection holds no lock, so a server keeps its last one and a call costs little but its commit. */
let kept: { path: string; file: Stats | undefined; ledger: Ledger } | undefined;

/** One durable transaction, all or nothing. The first one creates the ledger. */
export function writeLedger<Result>(file: LedgerFile, write: (ledger: Ledger) => Result): Result {
  if (!statIfPresent(file.path)) createEmpty(file);
  return transact(file.path, "IMMEDIATE", (ledger, isEmpty) => {
    if (isEmpty) ledger.db.exec(SCHEMA);
    return write(ledger);
  });
}

/** A ledger that does not exist yet reads as empty, and is not created. */
export function readLedger<Result>({ path }: LedgerFile, read: (ledger: Ledger) => Result): Result {
  if (!statIfPresent(path)) return readEmptyLedger(read);
  return transact(path, "DEFERRED", (ledger, isEmpty) => (isEmpty ? readEmptyLedger(read) : read(ledger)));
}

export function readEmptyLedger<Result>(read: (ledger: Ledger) => Result): Result {
  const ledger = new Ledger(":memory:");
  try {
    ledger.db.exec(SCHEMA);
    return read(ledger);
  } finally {
    ledger.db.close();
  }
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
  work: (ledger: Ledger, isEmpty: boolean) => Result,
): Result {
  try {
    const ledger = connect(path);
    ledger.run(`BEGIN ${mode}`);
    const result = work(ledger, isEmptyLedger(ledger, path));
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
  const ledger = new Ledger(path);
  kept = { path, file, ledger };
  // With a rollback journal, only EXTRA makes a commit outlast a power cut.
  ledger.db.exec("PRAGMA synchronous = EXTRA; PRAGMA cache_size = -131072");
  return ledger;
}

function disconnect(): void {
  kept?.ledger.db.close();
  kept = undefined;
}

function isEmptyLedger(ledger: Ledger, path: string): boolean {
  const application = ledger.value<number>("PRAGMA application_id");
  const format = ledger.value<number>("PRAGMA user_version");
  if (application === APPLICATION_ID && format === FORMAT) return false;
  if (application === APPLICATION_ID && format > FORMAT) {
    throw unavailable(
      `the ledger ${path} has the newer format ${format}, and this version reads ${FORMAT}; upgrade supervise`,
    );
  }
  if (application === 0 && format === 0 && !ledger.get("SELECT 1 FROM sqlite_schema")) return true;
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
