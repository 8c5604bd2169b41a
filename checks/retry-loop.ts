import * as v from "valibot";
import { wholeNumber } from "../src/input/fields";
import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import { thousands } from "../src/text/display";
import { withError } from "./shared/names";
import { isQueued } from "./shared/posts";

export const retryLoop = defineCheck({
  name: "retry-loop",
  kind: "state",
  severity: "error",
  about: "posts",
  needs: ["posts.attempts"],
  settings: { limit: v.optional(wholeNumber(0), 5) },
  outlastsRetries: true,

  *find({ posts }, { settings: { limit } }) {
    for (const post of posts) {
      if (!isQueued(post) || post.attempts === null || post.attempts <= limit) continue;
      yield {
        target: `post/${post.id}`,
        labels: labelsOf(post),
        text: withError(
          `${nameOf(post)}: post is still not out after ${thousands(post.attempts)} attempts; the limit is ${limit}`,
          post,
        ),
        reason: withError("a post is tried again and again", post),
        detail: { attempts: post.attempts },
      };
    }
  },
});
