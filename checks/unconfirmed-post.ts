import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import { quote } from "../src/text/display";
import { withError } from "./shared/names";
import { isRealId, POST_TIMES } from "./shared/posts";

export const unconfirmedPost = defineCheck({
  name: "unconfirmed-post",
  kind: "event",
  severity: "warning",
  about: "posts",
  needs: [["posts.external_id", "posts.error"], POST_TIMES],

  *find({ posts, badColumns }, { zone, available }) {
    const hasIds = available.has("posts.external_id");
    // A time that is there but cannot be read is bad-row's to report.
    const hasBadTimes = badColumns.some(({ entity, column }) => entity === "posts" && column.endsWith("_at"));
    for (const post of posts) {
      const { external_id: id, published_at: at } = post;
      const isDoubtful = hasIds ? !isRealId(id) : post.error !== null;
      if (post.status !== "published" || !(isDoubtful || (at === null && !hasBadTimes))) continue;
      const evidence = !hasIds
        ? "an error"
        : id === null
          ? "no external id"
          : `the external id ${quote(id, 200)}`;
      const claim =
        at === null
          ? `post is published, but has no time${isDoubtful ? ` and ${evidence}` : ""}`
          : `post published ${zone.format(at)} has ${evidence}`;
      const text = `${nameOf(post)}: ${claim}; it may not be live`;
      yield {
        target: `post/${post.id}`,
        labels: labelsOf(post),
        at: at ?? undefined,
        text: hasIds ? text : withError(text, post),
      };
    }
  },
});
