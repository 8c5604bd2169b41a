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
  const fold = memoize((raw: Raw) => foldName(readText(raw) ?? ""));
  const done = entity === "posts" ? "published" : "ok";

  let groups = 0;
  await session.scan(
    {
      view,
      columns: entity === "posts" ? ["run_id", null, "status"] : ["run_id", "kind", "status"],
      // Over all of history every run was read, and listing them would only cost time.
      filters: Number.isFinite(from)
        ? [{ is: "one of", column: "run_id", ids: [...runs.keys()] as Id[] }]
        : undefined,
      counted: true,
    },
    (runId, kind, word, total) => {
      progress("counting each run's rows", ++groups);
      const run = runs.get(readId(runId));
      const count = entity === "posts" ? "posts" : COUNT_OF_KIND.get(fold(kind));
      const status = fold(word) === "" && entity !== "posts" ? done : vocabulary.get(fold(word));
      if (run && count)
        run.actual[count] += status === undefined ? Number.NaN : status === done ? Number(total) : 0;
    },
  );
}
