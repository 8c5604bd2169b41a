import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  /** The variables that it started with, as one text. Empty for another user's process. */
  environment: string;
}

/** The living processes. Linux is asked directly, since a container may have no ps. */
export function processTable(): ProcessEntry[] {
  const lines = process.platform === "linux" ? procLines() : psLines();
  return lines.flatMap((line) => {
    const [, pid, state, parent, group, environment = ""] =
      /^\s*(\d+)\s+(\S+)\s+(\d+)\s+(\d+)(.*)/s.exec(line) ?? [];
    if (!state || /^[ZX]/.test(state)) return [];
    return { pid: Number(pid), parent: Number(parent), group: Number(group), environment };
  });
}

function procLines(): string[] {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map(
      (pid) =>
        `${readOrEmpty(`/proc/${pid}/stat`).replace(/\(.*\)/s, "")}${readOrEmpty(`/proc/${pid}/environ`)}`,
    );
}

function psLines(): string[] {
  const { stdout, pid } = spawnSync("ps", ["-AEww", "-o", "pid=,state=,ppid=,pgid=,command="], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return (stdout ?? "").split("\n").filter((line) => Number.parseInt(line, 10) !== pid);
}

/** A process may end, or belong to someone else. */
function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return "";
  }
}
