import { defineCheck } from "../src/model/check";
import { labelsOf } from "../src/model/finding";
import { plural } from "../src/text/display";
import { profileName } from "./shared/lanes";
import { isRealId } from "./shared/posts";

export const unconfirmedPost = defineCheck({
  name: "unconfirmed-post",
  kind: "event",
  severity: "warning",
  needs: ["posts.external_id", "posts.published_at"],

  caveat({ posts }) {
    const undated = posts.filter((post) => post.status === "published" && post.published_at === null).length;
    return undated > 0 ? `No window holds ${plural(undated, "published post")} without a time.` : undefined;
  },

  *find({ posts }, { zone }) {
    for (const post of posts) {
      if (post.published_at === null || isRealId(post.external_id)) continue;
      const evidence = post.external_id === null ? "no external id" : `the external id "${post.external_id}"`;
      yield {
        target: `post/${post.id}`,
        labels: labelsOf(post),
        at: post.published_at,
        text: `${profileName(post)}: post published ${zone.format(post.published_at)} has ${evidence}; it may not be live`,
      };
    }
  },
});
