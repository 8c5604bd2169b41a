import { testCheck } from "../support/tester";
import { at } from "../support/workspace";

const due = (time, status = "scheduled") => ({ status, scheduled_at: at(time) });

testCheck("overdue-post", {
  passes: {
    "one that is publishing with no time, at first sight": { posts: [{ status: "publishing" }] },
    "exactly the grace": { posts: [due("11:30")] },
    "a queued post with no time": { posts: [{ status: "queued" }] },
    "a longer grace": { settings: 'grace = "4h"', posts: [due("09:00")] },
  },
  finds: {
    "one that two runs a grace apart have seen publishing with no time": {
      posts: [{ status: "publishing", error: "slow down" }],
      prepare: (w) => w.run("11:30"),
      want: [
        {
          text: "instagram/acme: post with no time, first seen 2026-09-18 11:30, is still publishing; the grace is 30m; its error: slow down",
        },
      ],
    },
    "09:00, but not 11:58, 13:00 or a draft": {
      posts: [due("09:00"), due("11:58"), due("13:00"), due("17 09:00", "draft")],
      want: [
        {
          target: "post/1",
          text: "instagram/acme: post due 2026-09-18 09:00 is still scheduled; the grace is 30m",
        },
      ],
    },
    "one stuck in publishing for weeks": { posts: [due("1 09:00", "PROCESSING")], want: ["post/1"] },
  },
});
