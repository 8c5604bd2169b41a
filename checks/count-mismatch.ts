import { defineCheck } from "../src/model/check";
import { COUNTS, linkOf } from "../src/model/rows";

export const countMismatch = defineCheck({
  name: "count-mismatch",
  kind: "event",
  severity: "error",
  needs: ["runs.counts"],

  caveat(_rows, available) {
    const unchecked = COUNTS.filter(
      (count) => available.has(`runs.${count}`) && !available.has(linkOf(count)),
    );
    if (unchecked[0] === undefined) return undefined;
    return `Runs' counts of ${unchecked.join(", ")} are not compared: ${linkOf(unchecked[0])} is not mapped.`;
  },

  *find({ runs }, { zone }) {
    for (const { id, phase, status, startedAt, endedAt, claimed, actual } of runs) {
      if (endedAt === null || status === null) continue;
      const wrong = COUNTS.filter((count) => claimed[count] !== null && claimed[count] !== actual[count]);
      if (wrong.length === 0) continue;
      const claims = wrong.map((count) => `${claimed[count]} ${count} but has ${actual[count]}`);
      yield {
        target: `run/${id}`,
        at: endedAt,
        text: `${phase}: the run of ${zone.format(startedAt)} claims ${claims.join(", and ")}`,
        detail: Object.fromEntries(
          wrong.map((count) => [count, { claimed: claimed[count], rows: actual[count] }]),
        ),
      };
    }
  },
});
