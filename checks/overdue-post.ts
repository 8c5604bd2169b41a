import * as v from "valibot";
import { duration } from "../src/input/fields";
import { defineCheck } from "../src/model/check";
import { labelsOf } from "../src/model/finding";
import { iso } from "../src/time/day";
import { formatDuration } from "../src/time/duration";
import { profileName } from "./shared/lanes";
import { isQueued } from "./shared/posts";

export const overduePost = defineCheck({
  name: "overdue-post",
  kind: "state",
  severity: "error",
  needs: ["posts.scheduled_at"],
  outlastsRetries: true,
  settings: { grace: v.optional(duration, "30m") },

  *find({ posts }, { settings: { grace }, zone, now }) {
    for (const post of posts) {
      if (!isQueued(post) || post.scheduled_at === null || now - post.scheduled_at <= grace) continue;
      yield {
        target: `post/${post.id}`,
        labels: labelsOf(post),
        reason: "a post is still not out after its time",
        text:
          `${profileName(post)}: post due ${zone.format(post.scheduled_at)} is still ${post.status}; ` +
          `the grace is ${formatDuration(grace)}`,
        detail: { scheduled_at: iso(post.scheduled_at) },
      };
    }
  },
});
