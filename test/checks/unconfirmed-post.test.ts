import { expect } from "vitest";
import { published, testCheck } from "../support/tester";
import { at } from "../support/workspace";

testCheck("unconfirmed-post", {
  passes: {
    "ids that only look empty": {
      posts: ["0", "nullable", "7e18", "https://example.com/none/1"].map((external_id) =>
        published("09:00", { external_id }),
      ),
    },
    "posts that are not published": { posts: [{ scheduled_at: at("09:00") }] },
    "one before the window": { posts: [published("10 09:00", { external_id: null })] },
  },
  finds: {
    "rounded ids, and a link to nothing": {
      posts: [7.6e18, "1.7e+18", "https://example.com/p/undefined", "7612345678901234000"].map(
        (external_id) => published("09:00", { external_id }),
      ),
      want: ["post/1", "post/2", "post/3"],
    },
    "other spellings of those": {
      posts: [
        "7.6e18",
        "7612345678901230000.0",
        "https://example.com/p/7.6e+18",
        "urn:li:share:undefined",
        "NaN",
        "[object Object]",
      ].map((external_id) => published("09:00", { external_id })),
      want: ["post/1", "post/2", "post/3", "post/4", "post/5", "post/6"],
    },
    "one with no time": {
      posts: [{ status: "published", external_id: "1" }],
      want: [{ text: "instagram/acme: post is published, but has no time; it may not be live" }],
    },
    "a saved error, where no id is mapped": {
      posts: [published("09:00", { error: "401" }), published("09:00")],
      prepare: (w) => w.sql("ALTER TABLE posts DROP external_id"),
      want: [{ target: "post/1", text: expect.stringContaining("its error: 401") }],
    },
    "four of NULL, '', undefined, missing and 123": {
      posts: [null, "", "undefined", "missing", "123"].map((external_id) =>
        published("09:00", { external_id }),
      ),
      want: ["post/1", "post/2", "post/3", "post/4"],
    },
    "one dated only by its schedule": {
      posts: [{ status: "posted", scheduled_at: at("09:00"), external_id: "NULL" }],
      want: ["post/1"],
    },
  },
});
