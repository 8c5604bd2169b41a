import { realpathSync, type Stats, statSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf, messageOf } from "../../common/errors";
import { statIfPresent } from "../../common/files";
import { SECOND } from "../../time/duration";
import { LOCK_WAIT_SECONDS, unreadable } from "../session";
import { type Connection, connect } from "./connection";
import { copyOfJournalled, copyOfWal } from "./copy";
import { isWal, stampOf } from "./header";
import { SqliteSession } from "./session";

type Read<Result> = (session: SqliteSession) => Promise<Result>;

/** A quick read that met a write is tried again, since a copy of a large file costs more. */
const MOST_TRIES = 3;
const RETRY_WITHIN = SECOND;

/**
 * Runs `read`, perhaps more than once, and returns what it made of one moment of the source.
 * The writer is never kept waiting, however long `read` takes.
 *
 * Only for a process of our own: this closes the file, which drops all of a process's locks on it.
 */
export async function inSnapshot<Result>(given: string, read: Read<Result>): Promise<Result> {
  const file = statIfPresent(given);
  if (!file)
    throw unreadable(`there is no database at ${given}; check --db, or create one with \`supervise init\``);
  if (!file.isFile()) throw unreadable(`${given} is not a file; give --db the database itself`);
  try {
    const path = realpathSync(given);
    if (!isWal(path)) return await readJournalled(path, read);
    return await using(sideFilesSuitOwner(file) ? connect(path) : copyOfWal(path), read);
  } catch (error) {
    throw /^(?:SQLITE_|E[A-Z]+$)/.test(codeOf(error)) ? unreadable(explain(given, error)) : error;
  }
}

/**
 * With a rollback journal, a reader's lock would block the writer's commit. So the file is read with no
 * lock, and the result counts only if nothing was written meanwhile. Failing that, a copy is read.
 */
async function readJournalled<Result>(path: string, read: Read<Result>): Promise<Result> {
  const start = Date.now();
  for (let tries = 0; tries < MOST_TRIES && Date.now() - start < RETRY_WITHIN; tries++) {
    const db = connect(path);
    // Taken under the lock that connecting waited for, which taking it then drops.
    const stamp = stampOf(path);
    try {
      const result = await using(db, read);
      if (stampOf(path) === stamp) return result;
    } catch (error) {
      if (stampOf(path) === stamp) throw error;
    }
  }
  return using(copyOfJournalled(path), read);
}

/** A reader of an idle WAL database creates -wal and -shm as itself. For root, SQLite hands them over. */
function sideFilesSuitOwner({ uid, gid, mode }: Stats): boolean {
  const user = process.geteuid?.() ?? 0;
  const groupWrites = (mode & 0o020) !== 0;
  return user === 0 || (user === uid && (!groupWrites || gid === process.getegid?.()));
}

async function using<Result>(db: Connection, read: Read<Result>): Promise<Result> {
  try {
    return await read(new SqliteSession(db));
  } finally {
    db.close();
  }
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
  if (code === "EACCES" || code.startsWith("SQLITE_CANTOPEN")) {
    return `${path} or its -wal file cannot be opened by this user; run as its owner (user id ${statSync(path).uid}) or root`;
  }
  return `${path} could not be read (${messageOf(error)}); check the file and the config's SELECTs`;
}
