import * as v from "valibot";
import { duration } from "../src/input/fields";
import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import { formatDuration } from "../src/time/duration";
import { withError } from "./shared/names";

export const stuckRun = defineCheck({
  name: "stuck-run",
  kind: "state",
  severity: "error",
  about: "runs",
  needs: ["runs"],
  settings: { limit: v.optional(duration, "2h") },

  *find({ runs }, { settings: { limit }, zone, now }) {
    for (const run of runs) {
      if (run.ended_at !== null || now - run.started_at <= limit) continue;
      const claim = `the run of ${zone.format(run.started_at)} is still ${run.status}; the limit is ${formatDuration(limit)}`;
      yield {
        target: `run/${run.id}`,
        labels: labelsOf(run),
        text: withError(`${nameOf(run)}: ${claim}`, run),
      };
    }
  },
});
