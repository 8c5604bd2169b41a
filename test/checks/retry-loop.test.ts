import { published, saying, testCheck } from "../support/tester";
import { at } from "../support/workspace";

testCheck("retry-loop", {
  passes: {
    "exactly the limit": { posts: [{ status: "scheduled", attempts: 5 }] },
    "posts that got out or gave up": { posts: [published("09:00", { attempts: 9 }), { attempts: 9 }] },
    "a higher limit": { settings: "limit = 10", posts: [{ status: "scheduled", attempts: 9 }] },
  },
  finds: {
    "one that is put off again each time": {
      posts: [
        { status: "scheduled", scheduled_at: at("12:01"), attempts: 1200, error: "slow down" },
        { status: "publishing", attempts: 6 },
      ],
      want: [{ text: saying("after 1,200 attempts; the limit is 5; its error: slow down") }, "post/2"],
    },
  },
});
