import * as v from "valibot";
import { duration } from "../src/input/fields";
import { defineCheck } from "../src/model/check";
import { labelsOf } from "../src/model/finding";
import type { Action } from "../src/model/rows";
import { formatDuration, SECOND } from "../src/time/duration";
import { laneTable, profileName, settingFor } from "./shared/lanes";

export const pacing = defineCheck({
  name: "pacing",
  kind: "event",
  severity: "note",
  needs: ["engagements"],
  settings: { floor: v.optional(duration, "2m"), floors: laneTable(duration) },
  lookback: ({ floor, floors }) => Math.max(floor, ...Array.from(floors.values(), ({ value }) => value)),

  *find({ lanes }, { settings, zone }) {
    for (const lane of lanes) {
      const floor = settingFor(settings.floors, lane) ?? settings.floor;
      let previous: Action | undefined;
      for (const action of lane.actions) {
        if (previous && action.at - previous.at < floor) {
          const gap = (action.at - previous.at) / SECOND;
          yield {
            target: `engagement/${action.id}`,
            labels: labelsOf(lane),
            at: action.at,
            text:
              `${profileName(lane)}: ${lane.kind} at ${zone.format(action.at)} came ${gap}s ` +
              `after the one before; the floor is ${formatDuration(floor)}`,
            detail: {
              gap_seconds: gap,
              floor_seconds: floor / SECOND,
              previous: `engagement/${previous.id}`,
            },
          };
        }
        previous = action;
      }
    }
  },
});
