import * as v from "valibot";
import { duration } from "../src/input/fields";
import { defineCheck } from "../src/model/check";
import { formatDuration } from "../src/time/duration";

export const stuckRun = defineCheck({
  name: "stuck-run",
  kind: "state",
  severity: "error",
  needs: ["runs"],
  settings: { limit: v.optional(duration, "2h") },

  *find({ runs }, { settings: { limit }, zone, now }) {
    for (const { id, phase, status, startedAt } of runs) {
      if (status !== "running" || now - startedAt <= limit) continue;
      yield {
        target: `run/${id}`,
        text: `${phase}: the run of ${zone.format(startedAt)} is still running; the limit is ${formatDuration(limit)}`,
      };
    }
  },
});
