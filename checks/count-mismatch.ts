import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import type { Run } from "../src/model/rows";
import { COUNTS, linkOf } from "../src/model/rows";
import { maskName } from "../src/secrets/mask";
import { DAY } from "../src/time/duration";

/** A little longer than a run stays in the window. */
const REMEMBERED = 9 * DAY;

/** The end of each run that was found right, by its id and claims. */
type Passed = Record<string, number>;

export const countMismatch = defineCheck({
  name: "count-mismatch",
  kind: "event",
  severity: "error",
  about: "runs",
  needs: ["runs.counts"],
  uses: () => COUNTS.flatMap((count) => [`runs.${count}` as const, linkOf(count)]),
  firstMemory: {} as Passed,

  caveat(_rows, available) {
    const unchecked = COUNTS.filter(
      (count) => available.has(`runs.${count}`) && !available.has(linkOf(count)),
    );
    if (unchecked[0] === undefined) return undefined;
    return `Runs' counts of ${unchecked.join(", ")} are not compared: ${linkOf(unchecked[0])} is not mapped.`;
  },

  *find({ runs }, { zone, from, now, available, memory }) {
    const passed = Object.entries(memory).filter(([, ended]) => ended > now - REMEMBERED);
    const counts = COUNTS.filter((count) => available.has(linkOf(count)));
    const claimsOf = (run: Run): string => `${maskName(String(run.id))} ${counts.map((count) => run[count])}`;
    for (const run of runs) {
      const { id, status, started_at, ended_at, actual } = run;
      if (ended_at === null || ended_at < from || status === null) continue;
      const wrong = counts.filter((count) => Math.abs((run[count] ?? actual[count]) - actual[count]) > 0);
      if (wrong.length === 0 && ended_at > now - REMEMBERED) passed.push([claimsOf(run), ended_at]);
      // A run that was right, and now has fewer rows, has only been pruned.
      if (wrong.every((count) => Number(run[count]) > actual[count] && memory[claimsOf(run)] === ended_at))
        continue;
      const differences = wrong.map((count) => `${run[count]} ${count} but has ${actual[count]}`);
      yield {
        target: `run/${id}`,
        labels: labelsOf(run),
        at: ended_at,
        text: `${nameOf(run)}: the run of ${zone.format(started_at)} claims ${differences.join(", and ")}`,
        detail: Object.fromEntries(
          wrong.map((count) => [count, { claimed: run[count], rows: actual[count] }]),
        ),
      };
    }
    return Object.fromEntries(passed);
  },
});
