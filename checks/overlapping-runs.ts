import { defineCheck } from "../src/model/check";
import { labelsOf } from "../src/model/finding";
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
      if (run.status === "skipped" || (run.ended_at === null && run.started_at < from - DAY)) continue;
      const phase = foldName(run.phase);
      const previous = latest.get(phase);
      latest.set(phase, run);
      if (!previous) continue;
      const together = Math.floor(run.started_at / SECOND) === Math.floor(previous.started_at / SECOND);
      if (!together && previous.ended_at !== null && previous.ended_at <= run.started_at) continue;
      const overlap = together
        ? `in the same second as run/${previous.id}`
        : `before run/${previous.id} had ended`;
      yield {
        target: `run/${run.id}`,
        labels: labelsOf(run),
        reason: "a run began before an earlier one had ended",
        at: run.started_at,
        text: `${run.phase}: the run of ${zone.format(run.started_at)} began ${overlap}`,
        detail: { previous: `run/${previous.id}` },
      };
    }
  },
});
