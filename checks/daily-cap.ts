import { wholeNumber } from "../src/input/fields";
import { defineCheck } from "../src/model/check";
import { labelsOf } from "../src/model/finding";
import { DAY } from "../src/time/duration";
import { allLanes, laneTable, profileName, settingFor } from "./shared/lanes";

export const dailyCap = defineCheck({
  name: "daily-cap",
  kind: "event",
  severity: "warning",
  needs: [["engagements", "posts.published_at"]],
  settings: { caps: laneTable(wholeNumber(0)) },
  lookback: () => DAY,

  skip({ caps }, available) {
    if (caps.size === 0) return "no caps are listed";
    const has = (key: string): boolean =>
      key.endsWith(".post")
        ? available.has("posts.published_at")
        : available.has("engagements") || !key.includes(".");
    return [...caps.keys()].some(has) ? undefined : "the source has nothing that the caps are about";
  },

  *find(rows, { settings, zone }) {
    for (const lane of allLanes(rows)) {
      const cap = settingFor(settings.caps, lane);
      if (cap === undefined) continue;
      const times: number[] = [];
      let oldest = 0;
      for (const { id, at } of lane.actions) {
        times.push(at);
        while (at - (times[oldest] as number) >= DAY) oldest++;
        if (times.length - oldest !== cap + 1) continue;
        yield {
          target: `${lane.entity}/${id}`,
          labels: labelsOf(lane),
          at,
          text: `${profileName(lane)}: ${lane.kind} at ${zone.format(at)} makes ${cap + 1} in 24h; the cap is ${cap}`,
          detail: { count: cap + 1, cap },
        };
      }
    }
  },
});
