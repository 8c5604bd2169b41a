import { defineCheck } from "../src/check/check";
import { allLanes, profileName, settingFor } from "../src/check/lanes";
import { wholeNumber } from "../src/input/fields";
import { nameTable } from "../src/input/table";
import { DAY } from "../src/time/duration";

export const dailyCap = defineCheck({
  name: "daily-cap",
  kind: "event",
  severity: "warning",
  needs: [["engagements", "posts.published_at"]],
  settings: { caps: nameTable(wholeNumber(0)) },
  lookback: () => DAY,

  skip({ caps }, available) {
    if (caps.size === 0) return "no caps are listed";
    const onlyPosts = [...caps.keys()].every((key) => key.endsWith(".post"));
    return onlyPosts && !available.has("posts.published_at") ? "no times of posts are mapped" : undefined;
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
          at,
          text: `${profileName(lane)}: ${lane.kind} at ${zone.format(at)} makes ${cap + 1} in 24h; the cap is ${cap}`,
          detail: { count: cap + 1, cap },
        };
      }
    }
  },
});
