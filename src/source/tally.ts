import { memoize } from "../common/collections";
import { progress } from "../common/progress";
import type { Count, Id, Run } from "../model/rows";
import { STATUSES } from "../model/statuses";
import { foldName } from "../text/unicode";
import { COUNT_OF_KIND } from "./entities";
import type { Views } from "./mapping";
import type { Reading } from "./row-reader";
import { type Raw, scan } from "./sqlite/connection";
import { readId } from "./values";
import type { View } from "./view";

/** Fills in the runs' actual counts, from rows of any date. */
export function tallyRuns({ db, from: since }: Reading, views: Views, counts: Count[], runs: Run[]): void {
  const runById = new Map<Id | null | undefined, Run>();
  for (const run of runs) runById.set(run.id, run);
  // Over all of history every run was read, and listing them would only cost time.
  const ids = Number.isFinite(since) ? [`[${runs.map((run) => spellings(run.id)).join(",")}]`] : [];
  const ofTheseRuns = ids.length > 0 ? "WHERE run_id IN (SELECT value FROM json_each(?))" : "";

  const tally = (view: View, column: string, countOf: (word: string) => Count | undefined): void => {
    const countBySpelling = memoize((raw: Raw) => countOf(foldName(String(raw))) ?? null);
    const from = `(SELECT run_id, ${column} AS word, count(*) AS total FROM ${view.name}
      ${ofTheseRuns} GROUP BY run_id, ${column})`;
    let groups = 0;
    scan(db, { columns: ["run_id", "word", "total"], from, parameters: ids }, (runId, word, total) => {
      progress("counting each run's rows", ++groups);
      const run = runById.get(readId(runId));
      const count = countBySpelling(word);
      if (run && count) run.actual[count] += Number(total);
    });
  };

  if (views.engagements && counts.some((count) => count !== "posts")) {
    tally(views.engagements, "kind", (kind) => COUNT_OF_KIND.get(kind));
  }
  if (views.posts && counts.includes("posts")) {
    tally(views.posts, "status", (status) =>
      STATUSES.posts.get(status) === "published" ? "posts" : undefined,
    );
  }
}

/** The ways in which another table may hold this id, as JSON: integer or text, composed or not. */
function spellings(id: Id): string {
  if (typeof id === "number" || /^-?[1-9]\d{0,18}$/.test(id)) return `${id},"${id}"`;
  return [...new Set([id, id.normalize("NFD")])].map((form) => JSON.stringify(form)).join(",");
}
