import { type Stats, statSync } from "node:fs";
import { codeOf, invalid, messageOf, type SuperviseError } from "./errors";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder; check the path",
  ENOTDIR: "there is no such folder; check the path",
  EISDIR: "it is a folder; give the path of a file",
  EACCES: "permission is denied; check who owns it and its folder",
};

/** `action` is such as "read the config /home/me/supervise.toml". */
export function fileError(action: string, error: unknown): SuperviseError {
  return invalid(`cannot ${action}: ${CAUSES[codeOf(error)] ?? messageOf(error)}`);
}

/** Undefined only where there is no such file. One that cannot be reached is an error. */
export function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    throw fileError(`reach ${path}`, error);
  }
}

export function isSameFile(a: Stats | undefined, b: Stats | undefined): boolean {
  return a !== undefined && a.ino === b?.ino && a.dev === b.dev;
}
