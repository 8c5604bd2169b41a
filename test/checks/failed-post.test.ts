import { expect } from "vitest";
import { published, saying, testCheck } from "../support/tester";

testCheck("failed-post", {
  passes: {
    "a published post with a stale error": { posts: [published("09:00", { error: "timeout" })] },
    "drafts and cancelled posts": { posts: [{ status: "draft" }, { status: "Canceled", error: "no" }] },
  },
  finds: {
    "a failure of any age or spelling": {
      posts: [{ scheduled_at: "2021-01-01T00:00Z", error: "no cover" }, { status: " ERROR " }],
      want: [
        { target: "post/1", severity: "error", text: "instagram/acme: post failed: no cover" },
        "post/2",
      ],
    },
    "one that may be live": {
      posts: [{ external_id: "179" }, { external_id: "undefined" }],
      want: [{ text: saying("may be live as 179") }, { text: expect.not.stringContaining("live") }],
    },
    "64-bit ids, digit for digit": {
      posts: [{ id: 1789012345678901234n }, { id: 1789012345678901235n }],
      want: ["post/1789012345678901234", "post/1789012345678901235"],
    },
    "an error whose token is masked": {
      posts: [{ error: "GET /me?access_token=abc123def456&fields=id" }],
      want: [{ text: saying("access_token=[masked]&fields=id") }],
    },
  },
});
