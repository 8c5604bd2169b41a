import { defineCheck } from "../src/model/check";
import { plural } from "../src/text/display";
import { profileName } from "./shared/lanes";
import { isRealId } from "./shared/posts";

export const unconfirmedPost = defineCheck({
  name: "unconfirmed-post",
  kind: "event",
  severity: "warning",
  needs: ["posts.external_id", "posts.published_at"],

  caveat({ posts }) {
    const undated = posts.filter((post) => post.status === "published" && post.publishedAt === null).length;
    return undated > 0 ? `No window holds ${plural(undated, "published post")} without a time.` : undefined;
  },

  *find({ posts }, { zone }) {
    for (const post of posts) {
      if (post.publishedAt === null || isRealId(post.externalId)) continue;
      const evidence = post.externalId === null ? "no external id" : `the external id "${post.externalId}"`;
      yield {
        target: `post/${post.id}`,
        at: post.publishedAt,
        text: `${profileName(post)}: post published ${zone.format(post.publishedAt)} has ${evidence}; it may not be live`,
      };
    }
  },
});
