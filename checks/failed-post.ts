import { defineCheck } from "../src/model/check";
import { cite, excerpt } from "../src/text/display";
import { profileName } from "./shared/lanes";
import { isRealId } from "./shared/posts";

export const failedPost = defineCheck({
  name: "failed-post",
  kind: "state",
  severity: "error",
  needs: ["posts"],

  *find({ posts }) {
    for (const post of posts) {
      if (post.status !== "failed") continue;
      const caution = isRealId(post.externalId) ? ` but may be live as ${cite(post.externalId, 100)}` : "";
      const cause =
        post.error === null
          ? ", with no error saved"
          : `: ${excerpt(post.error, 2000, `${post.id} ${post.externalId}`)}`;
      yield { target: `post/${post.id}`, text: `${profileName(post)}: post failed${caution}${cause}` };
    }
  },
});
