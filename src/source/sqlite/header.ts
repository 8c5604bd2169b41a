import { closeSync, fstatSync, openSync, readSync } from "node:fs";

const WRITE_VERSION = 18;
const WAL_VERSION = 2;
/** Takes in a database's change counter, and the salts that a -wal file changes when it starts over. */
const HEADER_BYTES = 32;

export function withFile<Result>(path: string, flags: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, flags, 0o600);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function headerOf(descriptor: number): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  return header.subarray(0, readSync(descriptor, header, 0, HEADER_BYTES, 0));
}

export function isWal(path: string): boolean {
  return withFile(path, "r", headerOf)[WRITE_VERSION] === WAL_VERSION;
}

/** Differs after any write: the header counts commits, and the time covers what is not committed yet. */
export function stampOf(path: string): string {
  return withFile(path, "r", (descriptor) => {
    const { ino, size, mtimeNs } = fstatSync(descriptor, { bigint: true });
    return [ino, size, mtimeNs, headerOf(descriptor).toString("hex")].join();
  });
}
