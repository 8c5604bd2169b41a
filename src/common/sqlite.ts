import type Database from "better-sqlite3";
import { codeOf, messageOf, SuperviseError } from "./errors";

const REINSTALL =
  "run `npm install` for supervise again under this Node. On Node 20, let it run better-sqlite3's install script";

/** The one place that loads better-sqlite3, whose addon may be missing or made for another Node. */
export function openDatabase(path: string | Buffer, options?: Database.Options): Database.Database {
  try {
    refuseMismatch();
    const Connection: typeof Database = require("better-sqlite3");
    return new Connection(path, options);
  } catch (error) {
    if (codeOf(error).startsWith("SQLITE_")) throw error;
    const cause = messageOf(error).split(/\n| Tried:/)[0];
    throw new SuperviseError(
      "broken_install",
      `better-sqlite3 does not load on Node ${process.versions.node} (${cause}); ${REINSTALL}`,
      { cause: error },
    );
  }
}

/** Loaded on an older Node, version 13 would end the process with no message. */
function refuseMismatch(): void {
  const { version } = require("better-sqlite3/package.json");
  if (Number.parseInt(version, 10) >= 13 && Number.parseInt(process.versions.node, 10) < 22) {
    throw new Error(`version ${version} needs Node 22 or later, and Node 20 needs version 12`);
  }
}
