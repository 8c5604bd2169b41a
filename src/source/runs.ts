import { compareIds } from "../model/id";
import type { Run } from "../model/rows";
import { wordsFor } from "../model/statuses";
import type { Reading } from "./reading";
import type { RowReader } from "./row-reader";
import type { Filter } from "./session";

const ENDED = ["ok", "failed", "skipped"];

/** The runs of the window, and unfinished ones of any age. Their actual counts are zero until they are tallied. */
export async function readRuns(
  reader: RowReader<"runs">,
  { view, vocabulary, from, now }: Reading,
): Promise<Run[]> {
  const times = ["started_at", "finished_at"].filter((column) => view.columns.has(column));
  const filters: Filter[] = [
    { is: "none of", column: "status", words: wordsFor(vocabulary, ENDED) },
    ...times.map((column): Filter => ({ is: "not before", column, time: from })),
    { is: "null", columns: ["status"] },
    { is: "null", columns: ["started_at"] },
  ];
  const runs: Run[] = [];
  await reader.each(Number.isFinite(from) ? filters : undefined, (row) => {
    const { id, phase, status, started_at, finished_at } = row;
    if (id === null || phase === null || started_at === null || started_at > now) return;
    const run = row as Run;
    // No run ends before it starts, whatever its row says.
    run.ended_at =
      status === null || ENDED.includes(status) ? Math.max(finished_at ?? started_at, started_at) : null;
    run.actual = { comments: 0, replies: 0, follows: 0, posts: 0 };
    runs.push(run);
  });
  return runs.sort((a, b) => a.started_at - b.started_at || compareIds(a.id, b.id));
}
