import * as v from "valibot";
import { duration } from "../src/input/fields";
import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import { maskName } from "../src/secrets/mask";
import { iso } from "../src/time/day";
import { formatDuration } from "../src/time/duration";
import { withError } from "./shared/names";
import { isQueued } from "./shared/posts";

export const overduePost = defineCheck({
  name: "overdue-post",
  kind: "state",
  severity: "error",
  about: "posts",
  needs: ["posts.scheduled_at"],
  settings: { grace: v.optional(duration, "30m") },
  outlastsRetries: true,
  // When each post that is publishing with no time was first seen so.
  firstMemory: {} as Record<string, number>,

  *find({ posts }, { settings: { grace }, zone, now, memory }) {
    const firstSeen: typeof memory = {};
    const whenFirstSeen = (target: string): number => {
      const key = maskName(target);
      firstSeen[key] = Math.min(memory[key] ?? now, now);
      return firstSeen[key];
    };
    for (const post of posts) {
      const [target, due] = [`post/${post.id}`, post.scheduled_at];
      const since = due ?? (post.status === "publishing" ? whenFirstSeen(target) : undefined);
      if (!isQueued(post) || since === undefined || now - since < grace + (due === null ? 0 : 1)) continue;
      const when =
        due === null ? `with no time, first seen ${zone.format(since)},` : `due ${zone.format(due)}`;
      yield {
        target,
        labels: labelsOf(post),
        reason: withError("a post is still not out after its time", post),
        text: withError(
          `${nameOf(post)}: post ${when} is still ${post.status}; the grace is ${formatDuration(grace)}`,
          post,
        ),
        detail: { scheduled_at: due === null ? null : iso(due) },
      };
    }
    return firstSeen;
  },
});
