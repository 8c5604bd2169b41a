import { defineCheck } from "../src/model/check";
import type { Run } from "../src/model/rows";
import { foldName } from "../src/text/unicode";
import { DAY, SECOND } from "../src/time/duration";

export const overlappingRuns = defineCheck({
  name: "overlapping-runs",
  kind: "event",
  severity: "warning",
  needs: ["runs"],
  lookback: () => DAY,

  *find({ runs }, { zone, from }) {
    const latest = new Map<string, Run>();
    for (const run of runs) {
      // The runs that followed a long-stuck one were not read, so it would pass for the previous run.
      if (run.status === "skipped" || (run.endedAt === null && run.startedAt < from - DAY)) continue;
      const phase = foldName(run.phase);
      const previous = latest.get(phase);
      latest.set(phase, run);
      if (!previous) continue;
      const together = Math.floor(run.startedAt / SECOND) === Math.floor(previous.startedAt / SECOND);
      if (!together && previous.endedAt !== null && previous.endedAt <= run.startedAt) continue;
      const overlap = together
        ? `in the same second as run/${previous.id}`
        : `before run/${previous.id} had ended`;
      yield {
        target: `run/${run.id}`,
        at: run.startedAt,
        text: `${run.phase}: the run of ${zone.format(run.startedAt)} began ${overlap}`,
        detail: { previous: `run/${previous.id}` },
      };
    }
  },
});
