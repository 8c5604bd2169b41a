import { published, testCheck } from "../support/tester";
import { at } from "../support/workspace";

testCheck("unconfirmed-post", {
  passes: {
    "ids that only look empty": {
      posts: ["0", "nullable"].map((external_id) => published("09:00", { external_id })),
    },
    "posts that are not published": { posts: [{ scheduled_at: at("09:00") }] },
    "one before the window": { posts: [published("10 09:00", { external_id: null })] },
  },
  finds: {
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
