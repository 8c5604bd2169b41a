import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import { findDebris } from "../src/text/debris";
import { quote } from "../src/text/display";
import { WEEK } from "../src/time/duration";
import { isQueued } from "./shared/posts";

export const brokenCaption = defineCheck({
  name: "broken-caption",
  kind: "state",
  severity: "warning",
  about: "posts",
  needs: ["posts.caption"],
  lookback: () => WEEK,

  *find({ posts }, { now }) {
    for (const post of posts) {
      const isRecent =
        post.published_at !== null && post.published_at >= now - WEEK && post.published_at <= now;
      const debris = post.caption !== null && (isQueued(post) || isRecent) && findDebris(post.caption);
      if (!debris) continue;
      yield {
        target: `post/${post.id}`,
        labels: labelsOf(post),
        reason: `a caption holds ${debris.what}`,
        text: `${nameOf(post)}: the caption of a ${isRecent ? "published" : "queued"} post holds ${debris.what}: ${quote(debris.text, 60)}`,
      };
    }
  },
});
