import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import type { Run } from "../src/model/rows";
import { DAY, SECOND } from "../src/time/duration";
import { settingOf } from "./shared/settings";
import { byPhase } from "./shared/streams";

export const overlappingRuns = defineCheck({
  name: "overlapping-runs",
  kind: "event",
  severity: "warning",
  about: "runs",
  comparesTimes: true,
  needs: ["runs"],
  lookback: () => DAY,

  *find({ runs }, { zone, from, checks }) {
    // A run that never ends would overlap all later ones. Once it is stuck, it is left to stuck-run.
    const limit = settingOf<number>(checks, "stuck-run", "limit") ?? DAY;
    const endOf = (run: Run): number => run.ended_at ?? run.started_at + limit + 1;
    for (const [first, ...rest] of byPhase(runs.filter(({ status }) => status !== "queued"))) {
      let [previous, lastToEnd] = [first, first];
      for (const run of rest) {
        const together = Math.floor(run.started_at / SECOND) === Math.floor(previous.started_at / SECOND);
        const other = together || endOf(previous) > run.started_at ? previous : lastToEnd;
        if (run.started_at >= from && (together || endOf(other) > run.started_at)) {
          const overlap = together
            ? `in the same second as run/${other.id}`
            : `before run/${other.id} had ended`;
          yield {
            target: `run/${run.id}`,
            labels: labelsOf(run),
            at: run.started_at,
            reason: "a run began before an earlier one had ended",
            text: `${nameOf(run)}: the run of ${zone.format(run.started_at)} began ${overlap}`,
            detail: { previous: `run/${other.id}` },
          };
        }
        [previous, lastToEnd] = [run, endOf(run) > endOf(lastToEnd) ? run : lastToEnd];
      }
    }
  },
});
