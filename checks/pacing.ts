import * as v from "valibot";
import { duration } from "../src/input/fields";
import type { NameTable } from "../src/input/table";
import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import type { Action } from "../src/model/lane";
import { formatDuration, SECOND } from "../src/time/duration";
import { attemptLanes, laneTable, postLanes, settingFor } from "./shared/lanes";
import { POST_TIMES } from "./shared/posts";

const coversPosts = (floors: NameTable<number>): boolean =>
  [...floors.keys()].some((key) => key.endsWith(".post"));

export const pacing = defineCheck({
  name: "pacing",
  kind: "event",
  severity: "note",
  about: "engagements",
  comparesTimes: true,
  needs: [],
  settings: { floor: v.optional(duration, "2m"), floors: laneTable(duration) },
  uses: ({ floors }) => ["engagements", ...(coversPosts(floors) ? POST_TIMES : [])],
  skip: ({ floors }, available) =>
    available.has("engagements") || (coversPosts(floors) && POST_TIMES.some((time) => available.has(time)))
      ? undefined
      : "the source has no engagements",
  lookback: ({ floor, floors }) => Math.max(floor, ...Array.from(floors.values(), ({ value }) => value)),

  *find(rows, { settings, zone, from }) {
    const posts = postLanes(rows.posts.filter(({ platform }) => settings.floors.has(`${platform}.post`)));
    for (const lane of [...attemptLanes(rows), ...posts]) {
      const floor = settingFor(settings.floors, lane) ?? settings.floor;
      let previous: Action | undefined;
      for (const action of lane.actionsFrom(from - floor)) {
        if (previous && action.at - previous.at < floor) {
          const gap = (action.at - previous.at) / SECOND;
          yield {
            target: `${lane.entity}/${action.id}`,
            labels: labelsOf(lane),
            at: action.at,
            text:
              `${nameOf(lane)}: ${lane.kind} at ${zone.format(action.at)} came ${gap}s ` +
              `after the one before; the floor is ${formatDuration(floor)}`,
            detail: {
              gap_seconds: gap,
              floor_seconds: floor / SECOND,
              previous: `${lane.entity}/${previous.id}`,
            },
          };
        }
        previous = action;
      }
    }
  },
});
