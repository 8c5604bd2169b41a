import { memoize } from "../common/collections";
import { progress } from "../common/progress";
import type { Id } from "../model/id";
import type { Count, Run } from "../model/rows";
import { foldName } from "../text/unicode";
import type { Reading } from "./reading";
import type { Raw } from "./session";
import { readId, readText } from "./values";

/** The kind of engagement that each of a run's counts stands for. */
const COUNT_OF_KIND = new Map<string, Count>([
  ["comment", "comments"],
  ["reply", "replies"],
  ["follow", "follows"],
]);

/** Adds one entity's rows, of any date, to the actual counts of the runs that ended from `from` on. */
export async function tallyRuns(
  { session, entity, view, vocabulary }: Reading,
  all: Run[],
  from: number,
): Promise<void> {
  const runs = new Map<Id | null | undefined, Run>();
  for (const run of all) if (run.ended_at !== null && run.ended_at >= from) runs.set(run.id, run);
  const countOf = memoize((raw: Raw): Count | null => {
    const word = foldName(readText(raw) ?? "");
    if (entity === "posts") return vocabulary.get(word) === "published" ? "posts" : null;
    return COUNT_OF_KIND.get(word) ?? null;
  });

  let groups = 0;
  await session.scan(
    {
      view,
      columns: ["run_id", entity === "posts" ? "status" : "kind"],
      // Over all of history every run was read, and listing them would only cost time.
      filters: Number.isFinite(from)
        ? [{ is: "one of", column: "run_id", ids: [...runs.keys()] as Id[] }]
        : undefined,
      counted: true,
    },
    (runId, word, total) => {
      progress("counting each run's rows", ++groups);
      const run = runs.get(readId(runId));
      const count = countOf(word);
      if (run && count) run.actual[count] += Number(total);
    },
  );
}
