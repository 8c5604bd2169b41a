import { defineCheck } from "../src/model/check";
import { labelsOf } from "../src/model/finding";

export const failedRun = defineCheck({
  name: "failed-run",
  kind: "event",
  severity: "error",
  needs: ["runs"],

  *find({ runs }, { zone }) {
    for (const { id, phase, status, started_at, ended_at } of runs) {
      if (status !== "failed" || ended_at === null) continue;
      yield {
        target: `run/${id}`,
        labels: labelsOf({ phase }),
        at: ended_at,
        text: `${phase}: the run of ${zone.format(started_at)} failed`,
      };
    }
  },
});
