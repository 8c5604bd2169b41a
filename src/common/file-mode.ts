import { realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { statIfPresent } from "./files";

const OWNER_ONLY = 0o600;
const SET_GROUP_ID = 0o2000;

/** The mode for a new file that quotes the source, so that no one reads it who cannot read that. */
export function modeLike(source: string | undefined, file: string): number {
  const original = source && statIfPresent(source);
  if (!original) return OWNER_ONLY;
  const [theirs, ours] = [dirname(realpathSync(source)), realpathSync(dirname(file))];
  if (theirs !== ours && !isOpenToAll(theirs)) return OWNER_ONLY;
  const folder = statSync(ours);
  const group =
    folder.mode & SET_GROUP_ID || process.platform === "darwin" ? folder.gid : process.getegid?.();
  if (group === original.gid) return OWNER_ONLY | (original.mode & 0o066);
  // Another group's members may be anyone.
  return (original.mode & 0o044) === 0o044 ? 0o644 : OWNER_ONLY;
}

function isOpenToAll(folder: string): boolean {
  const parent = dirname(folder);
  return (statSync(folder).mode & 0o011) === 0o011 && (parent === folder || isOpenToAll(parent));
}
