import { wholeNumber } from "../src/input/fields";
import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import { addDays } from "../src/time/day";
import { DAY } from "../src/time/duration";
import { allLanes, laneTable, settingFor } from "./shared/lanes";
import { POST_TIMES } from "./shared/posts";

export const dailyCap = defineCheck({
  name: "daily-cap",
  kind: "event",
  severity: "warning",
  about: "engagements",
  needs: [["engagements", ...POST_TIMES]],
  settings: { caps: laneTable(wholeNumber(0)) },
  lookback: () => 2 * DAY,

  skip({ caps }, available) {
    if (caps.size === 0) return "no caps are listed";
    const has = (key: string): boolean =>
      key.endsWith(".post")
        ? POST_TIMES.some((time) => available.has(time))
        : available.has("engagements") || !key.includes(".");
    return [...caps.keys()].some(has) ? undefined : "the source has nothing that the caps are about";
  },

  *find(rows, { settings, zone, from }) {
    for (const lane of allLanes(rows, from - 2 * DAY)) {
      const cap = settingFor(settings.caps, lane);
      if (cap === undefined) continue;
      const times: number[] = [];
      let [oldest, nextDay] = [0, 0];
      for (const { id, at } of lane.actionsFrom(from - 2 * DAY)) {
        times.push(at);
        while (at - (times[oldest] as number) >= DAY) oldest++;
        const count = times.length - oldest;
        // The action that goes over the cap, and the first of each day on which it stays broken.
        if (count <= cap || (count > cap + 1 && at < nextDay)) continue;
        nextDay = zone.startOf(addDays(zone.dayOf(at), 1));
        yield {
          target: `${lane.entity}/${id}`,
          labels: labelsOf(lane),
          at,
          text: `${nameOf(lane)}: ${lane.kind} at ${zone.format(at)} makes ${count} in 24h; the cap is ${cap}`,
          detail: { count, cap },
        };
      }
    }
  },
});
