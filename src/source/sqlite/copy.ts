import { ftruncateSync, mkdtempSync, readSync, rmSync, statSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeOf, messageOf } from "../../common/errors";
import { progress } from "../../common/progress";
import { unreadable } from "../session";
import { type Connection, connect } from "./connection";
import { headerOf, stampOf, withFile } from "./header";

/** In milliseconds. It leaves a writer with a busy timeout of 2 s room to notice that the lock is free. */
const LONGEST_LOCK = 1500;
const CHUNK_BYTES = 256 * 1024;
const MOST_TRIES = 5;

/** Copies a database with a rollback journal. It is locked only to catch up with what changed meanwhile. */
export function copyOfJournalled(path: string): Connection {
  return privateCopy(path, (copy) => {
    mirror(path, copy);
    const lock = connect(path);
    try {
      if (mirror(path, copy, Date.now() + LONGEST_LOCK)) return;
    } finally {
      lock.close();
    }
    throw unreadable(
      `${path} keeps changing, and is too large to copy without holding up its writer; run when that is idle, or set PRAGMA journal_mode = WAL`,
    );
  });
}

/** Copies a WAL database with no lock. The -wal file, copied last, holds whatever changed in the main one. */
export function copyOfWal(path: string): Connection {
  const log = `${path}-wal`;
  // Once the log has started over, it no longer holds that.
  const generation = (): string =>
    unlessMissing(() => withFile(log, "r", headerOf).toString("hex")) || stampOf(path);
  return privateCopy(path, (copy) => {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const before = generation();
      mirror(path, copy);
      rmSync(`${copy}-wal`, { force: true });
      unlessMissing(() => mirror(log, `${copy}-wal`));
      if (generation() === before) return;
    }
    throw unreadable(
      `${path} changes too fast for this user to read it without harm; run as its owner (user id ${statSync(path).uid}) or root`,
    );
  });
}

/** The copy is deleted as soon as it is open, so that a read that is killed leaves nothing behind. */
function privateCopy(path: string, fill: (copy: string) => void): Connection {
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), "supervise-copy-"));
    const copy = join(folder, "source.db");
    fill(copy);
    return connect(copy);
  } catch (error) {
    if (folder && !/^E(?:NOSPC|DQUOT|FBIG)$/.test(codeOf(error))) throw error;
    throw unreadable(
      `${path} must be read from a copy, and ${tmpdir()} cannot take one (${messageOf(error)}); set TMPDIR to a folder with room`,
    );
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

/** Makes one file equal another, writing only what differs. False if the deadline came first. */
function mirror(original: string, copy: string, deadline = Number.POSITIVE_INFINITY): boolean {
  progress("copying the source");
  const [wanted, held] = [Buffer.alloc(CHUNK_BYTES), Buffer.alloc(CHUNK_BYTES)];
  withFile(copy, "a", () => {});
  return withFile(original, "r", (from) =>
    withFile(copy, "r+", (to) => {
      for (let position = 0; Date.now() < deadline; ) {
        const chunk = wanted.subarray(0, readSync(from, wanted, 0, CHUNK_BYTES, position));
        if (chunk.length === 0) {
          ftruncateSync(to, position);
          return true;
        }
        const isSame = chunk.equals(held.subarray(0, readSync(to, held, 0, chunk.length, position)));
        position += isSame ? chunk.length : writeSync(to, chunk, 0, chunk.length, position);
      }
      return false;
    }),
  );
}

function unlessMissing<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    return undefined;
  }
}
