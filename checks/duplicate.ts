import { defineCheck } from "../src/model/check";
import { labelsOf } from "../src/model/finding";
import type { Action } from "../src/model/rows";
import { quote } from "../src/text/display";
import { DAY, formatDuration } from "../src/time/duration";
import { allLanes, profileName } from "./shared/lanes";

export const duplicate = defineCheck({
  name: "duplicate",
  kind: "event",
  severity: "warning",
  needs: [["engagements.target", "posts.caption"]],
  lookback: () => DAY,

  *find(rows, { zone }) {
    for (const lane of allLanes(rows)) {
      const latest = new Map<string, Action>();
      for (const action of lane.actions) {
        if (action.subject === null) continue;
        const previous = latest.get(action.subject);
        latest.set(action.subject, action);
        if (!previous || action.at - previous.at >= DAY) continue;
        yield {
          target: `${lane.entity}/${action.id}`,
          labels: labelsOf(lane),
          reason: `${lane.kind} repeats an earlier one`,
          at: action.at,
          text:
            `${profileName(lane)}: ${lane.kind} ${lane.entity === "post" ? "of" : "on"} ${quote(action.subject)} ` +
            `at ${zone.format(action.at)} repeats ${lane.entity}/${previous.id} ` +
            `after ${formatDuration(action.at - previous.at)}; the limit is once in 24h`,
          detail: { previous: `${lane.entity}/${previous.id}` },
        };
      }
    }
  },
});
