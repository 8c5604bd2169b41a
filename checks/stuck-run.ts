import * as v from "valibot";
import { duration } from "../src/input/fields";
import { defineCheck } from "../src/model/check";
import { labelsOf } from "../src/model/finding";
import { formatDuration } from "../src/time/duration";

export const stuckRun = defineCheck({
  name: "stuck-run",
  kind: "state",
  severity: "error",
  needs: ["runs"],
  settings: { limit: v.optional(duration, "2h") },

  *find({ runs }, { settings: { limit }, zone, now }) {
    for (const { id, phase, status, started_at } of runs) {
      if (status !== "running" || now - started_at <= limit) continue;
      yield {
        target: `run/${id}`,
        labels: labelsOf({ phase }),
        text: `${phase}: the run of ${zone.format(started_at)} is still running; the limit is ${formatDuration(limit)}`,
      };
    }
  },
});
