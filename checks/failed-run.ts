import { defineCheck } from "../src/model/check";

export const failedRun = defineCheck({
  name: "failed-run",
  kind: "event",
  severity: "error",
  needs: ["runs"],

  *find({ runs }, { zone }) {
    for (const { id, phase, status, startedAt, endedAt } of runs) {
      if (status !== "failed" || endedAt === null) continue;
      yield {
        target: `run/${id}`,
        at: endedAt,
        text: `${phase}: the run of ${zone.format(startedAt)} failed`,
      };
    }
  },
});
