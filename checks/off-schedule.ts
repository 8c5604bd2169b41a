import * as v from "valibot";
import { duration } from "../src/input/fields";
import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import { formatDuration, roundedDuration } from "../src/time/duration";

export const offSchedule = defineCheck({
  name: "off-schedule",
  kind: "event",
  severity: "warning",
  about: "posts",
  comparesTimes: true,
  needs: ["posts.scheduled_at", "posts.published_at"],
  settings: { early: v.optional(duration, "30m"), late: v.optional(duration, "6h") },

  *find({ posts }, { settings, zone }) {
    for (const post of posts) {
      if (post.published_at === null || post.scheduled_at === null) continue;
      const delay = post.published_at - post.scheduled_at;
      const side = delay < 0 ? "early" : "late";
      if (Math.abs(delay) <= settings[side]) continue;
      yield {
        target: `post/${post.id}`,
        labels: labelsOf(post),
        at: post.published_at,
        text:
          `${nameOf(post)}: post due ${zone.format(post.scheduled_at)} went out ${roundedDuration(Math.abs(delay))} ${side}; ` +
          `the limit is ${formatDuration(settings[side])}`,
      };
    }
  },
});
