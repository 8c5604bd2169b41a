import { published, saying, testCheck } from "../support/tester";
import { at } from "../support/workspace";

const due = (time, out) => published(out, { scheduled_at: at(time) });

testCheck("off-schedule", {
  passes: {
    "exactly the limits": { posts: [due("09:30", "09:00"), due("03:00", "09:00")] },
    "posts with one time": {
      posts: [published("09:00"), { status: "published", scheduled_at: at("01:00") }],
    },
    "a wider limit": { settings: 'late = "1d"', posts: [due("01:00", "09:00")] },
  },
  finds: {
    "one early and one late": {
      posts: [due("20:15", "08:00"), due("02:00", "09:00")],
      want: [{ text: saying("went out 12h15m early; the limit is 30m") }, { text: saying("7h late") }],
    },
  },
});
