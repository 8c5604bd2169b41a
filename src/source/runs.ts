import { compareIds } from "../model/id";
import type { Rows, Run } from "../model/rows";
import { wordsFor } from "../model/statuses";
import { foldName } from "../text/unicode";
import type { Reading } from "./reading";
import type { RowReader } from "./row-reader";
import type { Filter } from "./session";
import { readText } from "./values";

const ENDED = ["ok", "failed", "skipped"];

/** The runs of the window, and unfinished ones of any age. Their actual counts are zero until they are tallied. */
export async function readRuns(
  reader: RowReader<"runs">,
  reading: Reading,
): Promise<Pick<Rows, "runs" | "olderRuns">> {
  const { view, vocabulary, wanted, from, now } = reading;
  const times = ["started_at", "finished_at"].filter((column) => view.columns.has(column));
  const filters: Filter[] = [
    { is: "none of", column: "status", words: wordsFor(vocabulary, ENDED) },
    ...times.map((column): Filter => ({ is: "not before", column, time: from })),
    { is: "null", columns: ["status"] },
    { is: "null", columns: ["started_at"] },
  ];
  const runs: Run[] = [];
  const read = new Map<string | null, number>();
  await reader.each(Number.isFinite(from) ? filters : undefined, (row) => {
    const { id, phase, status, started_at, finished_at } = row;
    read.set(phase, (read.get(phase) ?? 0) + 1);
    if (id === null || phase === null || started_at === null || started_at > now) return;
    const run = row as Run;
    // No run ends before it starts, whatever its row says.
    run.ended_at =
      status === null || ENDED.includes(status) ? Math.max(finished_at ?? started_at, started_at) : null;
    run.actual = { comments: 0, replies: 0, follows: 0, posts: 0 };
    runs.push(run);
  });
  runs.sort((a, b) => a.started_at - b.started_at || compareIds(a.id, b.id));
  return { runs, olderRuns: wanted.has("runs.phase") ? await countOlderRuns(reading, read) : new Map() };
}

/** For each phase that has ever run, how many of its runs the filters passed over. */
async function countOlderRuns(
  { session, view }: Reading,
  read: Map<string | null, number>,
): Promise<Map<string, number>> {
  const older = new Map<string, number>();
  const add = (phase: string | null, runs: number): void => {
    if (phase !== null) older.set(foldName(phase), (older.get(foldName(phase)) ?? 0) + runs);
  };
  await session.scan({ view, columns: ["phase"], counted: true }, (raw, total) =>
    add(readText(raw), Number(total)),
  );
  for (const [phase, runs] of read) add(phase, -runs);
  return older;
}
