import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import { withError } from "./shared/names";

export const failedRun = defineCheck({
  name: "failed-run",
  kind: "event",
  severity: "error",
  about: "runs",
  needs: ["runs"],

  *find({ runs }, { zone }) {
    for (const run of runs) {
      if (run.status !== "failed" || run.ended_at === null) continue;
      yield {
        target: `run/${run.id}`,
        labels: labelsOf(run),
        at: run.ended_at,
        text: withError(`${nameOf(run)}: the run of ${zone.format(run.started_at)} failed`, run),
      };
    }
  },
});
