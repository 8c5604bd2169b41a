import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import { withError } from "./shared/names";

export const failedEngagement = defineCheck({
  name: "failed-engagement",
  kind: "event",
  severity: "warning",
  about: "engagements",
  needs: ["engagements.status"],
  uses: () => ["engagements.error"],

  *find({ engagements }, { zone, from }) {
    for (const engagement of engagements) {
      const { id, status, kind, created_at } = engagement;
      if (status !== "failed" || created_at < from) continue;
      yield {
        target: `engagement/${id}`,
        labels: labelsOf(engagement),
        at: created_at,
        reason: withError("an engagement failed", engagement),
        text: withError(`${nameOf(engagement)}: ${kind} at ${zone.format(created_at)} failed`, engagement),
      };
    }
  },
});
