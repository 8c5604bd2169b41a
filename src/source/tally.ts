import { memoize } from "../common/collections";
import { progress } from "../common/progress";
import type { Id } from "../model/id";
import type { Count, Run } from "../model/rows";
import { foldName } from "../text/unicode";
import type { Reading } from "./reading";
import type { Filter, Raw, Scan } from "./session";
import { readId, readText } from "./values";

/** The kind of engagement that each of a run's counts stands for. */
export const COUNT_OF_KIND = new Map<string, Count>([
  ["comment", "comments"],
  ["reply", "replies"],
  ["follow", "follows"],
]);

/** Fills in the actual counts of the runs that ended from `from` on, from rows of any date. */
export class Tally {
  /** Passes the rows of those runs. Undefined over all of history, where listing them would only cost time. */
  readonly filter: Filter | undefined;
  readonly #runs = new Map<Id | null | undefined, Run["actual"]>();

  constructor(runs: Run[], from: number) {
    for (const { id, ended_at, actual } of runs)
      if (ended_at !== null && ended_at >= from) this.#runs.set(id, actual);
    this.filter = Number.isFinite(from)
      ? { is: "one of", column: "run_id", ids: [...this.#runs.keys()] as Id[] }
      : undefined;
  }

  add(runId: Raw, count: Count, rows: number): void {
    const actual = this.#runs.get(readId(runId));
    if (actual) actual[count] += rows;
  }
}

/** What a row of this status adds to a count. One that is not known makes the count unknown too. */
export function weightOf(status: string | undefined, done: string): number {
  return status === undefined ? Number.NaN : Number(status === done);
}

/** Engagements are tallied as they are read. Most posts need not be read, so the engine counts them. */
export async function tallyPosts({ session, view, vocabulary }: Reading, tally: Tally): Promise<void> {
  const weigh = memoize((word: Raw) => weightOf(vocabulary.get(foldName(readText(word) ?? "")), "published"));
  let groups = 0;
  const scan: Scan = {
    view,
    columns: ["run_id", "status"],
    filters: tally.filter && [tally.filter],
    counted: true,
  };
  await session.scan(scan, (runId, word, total) => {
    progress("counting each run's posts", ++groups);
    tally.add(runId, "posts", weigh(word) * Number(total));
  });
}
