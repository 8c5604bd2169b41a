import { randomBytes } from "node:crypto";
import { groupBy } from "../common/collections";
import { type ProcessEntry, processTable } from "./table";

/**
 * A command and all that it started. A variable in its environment marks them, so that one is found even
 * after its parent has ended, or in a session of its own.
 */
export class Family {
  readonly mark: string;
  readonly #isRoot: (entry: ProcessEntry) => boolean;
  #known = new Set<number>();

  /** `isRoot` recognises the command itself, which may have cleared its environment. */
  constructor(
    isRoot: (entry: ProcessEntry) => boolean,
    mark = `SUPERVISE_JOB_${randomBytes(6).toString("hex")}`,
  ) {
    this.#isRoot = isRoot;
    this.mark = mark;
  }

  get environment(): NodeJS.ProcessEnv {
    return { ...process.env, [this.mark]: "1" };
  }

  members(): ProcessEntry[] {
    const table = processTable();
    const children = groupBy(table, ({ parent }) => parent);
    const groups = groupBy(table, ({ group }) => group);
    const found = new Set(
      table.filter(
        (entry) =>
          this.#known.has(entry.pid) || entry.environment.includes(`${this.mark}=`) || this.#isRoot(entry),
      ),
    );
    for (const { pid } of found) {
      for (const relative of [...(children.get(pid) ?? []), ...(groups.get(pid) ?? [])]) found.add(relative);
    }
    this.#known = new Set(Array.from(found, ({ pid }) => pid));
    return [...found];
  }

  /** Sends one signal to each member that is not `spared`. All are frozen first, so that none forks unseen. */
  signal(signal: NodeJS.Signals, spared?: (member: ProcessEntry) => boolean): void {
    const frozen = new Set<number>();
    for (let before = -1; frozen.size > before; ) {
      before = frozen.size;
      for (const member of this.members()) {
        const { pid } = member;
        if (!spared?.(member) && !frozen.has(pid) && send(pid, "SIGSTOP")) frozen.add(pid);
      }
    }
    for (const pid of frozen) send(pid, signal);
    for (const pid of frozen) send(pid, "SIGCONT");
  }
}

function send(pid: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
