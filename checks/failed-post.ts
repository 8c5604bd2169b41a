import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import { cite } from "../src/text/display";
import { withError } from "./shared/names";
import { isRealId } from "./shared/posts";

export const failedPost = defineCheck({
  name: "failed-post",
  kind: "state",
  severity: "error",
  about: "posts",
  needs: ["posts"],
  outlastsRetries: true,

  *find({ posts }) {
    for (const post of posts) {
      if (post.status !== "failed") continue;
      const caution = isRealId(post.external_id) ? ` but may be live as ${cite(post.external_id, 100)}` : "";
      const cause = post.error === null ? ", with no error saved" : withError("", post);
      yield {
        target: `post/${post.id}`,
        labels: labelsOf(post),
        reason: `post failed${cause}`,
        text: `${nameOf(post)}: post failed${caution}${cause}`,
      };
    }
  },
});
