import * as v from "valibot";
import { duration } from "../src/input/fields";
import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import { quote } from "../src/text/display";
import { DAY, formatDuration } from "../src/time/duration";
import { postLanes } from "./shared/lanes";
import { isQueued } from "./shared/posts";
import { repeatsIn, STANDING } from "./shared/repeats";

const FOLLOW_WINDOW = 30 * DAY;

export const duplicate = defineCheck({
  name: "duplicate",
  kind: "event",
  severity: "warning",
  about: "engagements",
  needs: [["engagements.target", "posts.caption"]],
  settings: { window: v.optional(duration) },
  lookback: ({ window }, entity) =>
    entity === "engagements" ? (window ?? FOLLOW_WINDOW) : Math.max(window ?? DAY, STANDING.within),

  *find({ lanes, posts }, { settings, zone, from, now }) {
    // A post that is overdue will go out now at the earliest.
    const queued = new Map(posts.filter(isQueued).map(({ id, scheduled_at }) => [id, scheduled_at]));
    const withQueue = postLanes(posts, (post) =>
      isQueued(post) ? post.scheduled_at && Math.max(post.scheduled_at, now) : post.published_at,
    );
    for (const lane of [...lanes, ...withQueue]) {
      const window = settings.window ?? (lane.kind === "follow" ? FOLLOW_WINDOW : DAY);
      for (const [{ id, at, subject }, earlier] of repeatsIn(lane, from, window)) {
        const due = lane.entity === "post" ? queued.get(id) : undefined;
        const previous = `${lane.entity}/${earlier.id}`;
        const what = `${nameOf(lane)}: ${lane.kind} ${lane.entity === "post" ? "of" : "on"} ${quote(String(subject))}`;
        const limit = `the limit is once in ${window === DAY ? "24h" : formatDuration(window)}`;
        const finding = { target: `${lane.entity}/${id}`, labels: labelsOf(lane), detail: { previous } };
        if (due) {
          const text = `${what}, queued for ${zone.format(due)}, will repeat ${previous}; ${limit}`;
          yield { ...finding, kind: "state", reason: "a queued post will repeat another", text };
        } else {
          const text = `${what} at ${zone.format(at)} repeats ${previous} after ${formatDuration(at - earlier.at)}; ${limit}`;
          yield { ...finding, at, reason: `${lane.kind} repeats an earlier one`, text };
        }
      }
    }
  },
});
