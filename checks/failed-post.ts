import { defineCheck } from "../src/model/check";
import { labelsOf } from "../src/model/finding";
import { cite, excerpt } from "../src/text/display";
import { profileName } from "./shared/lanes";
import { isRealId } from "./shared/posts";

export const failedPost = defineCheck({
  name: "failed-post",
  kind: "state",
  severity: "error",
  needs: ["posts"],
  outlastsRetries: true,

  *find({ posts }) {
    for (const post of posts) {
      if (post.status !== "failed") continue;
      const caution = isRealId(post.external_id) ? ` but may be live as ${cite(post.external_id, 100)}` : "";
      const cause =
        post.error === null
          ? ", with no error saved"
          : `: ${excerpt(post.error, 2000, `${post.id} ${post.external_id}`)}`;
      yield {
        target: `post/${post.id}`,
        labels: labelsOf(post),
        reason: `post failed${cause}`,
        text: `${profileName(post)}: post failed${caution}${cause}`,
      };
    }
  },
});
