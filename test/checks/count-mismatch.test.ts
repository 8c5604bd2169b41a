import { acts, published, ran, saying, testCheck } from "../support/tester";

testCheck("count-mismatch", {
  passes: {
    "NULL, which claims nothing": {
      runs: [ran("09:00", "09:10")],
      engagements: acts(["09:01"], { run_id: 1 }),
    },
    "a run in progress with 2 of its 5 rows": {
      runs: [ran("11:57", null, { status: "in_progress", comments: 5 })],
      engagements: acts(["11:58", "11:59"], { run_id: 1 }),
    },
    "a run that ends after now": { runs: [ran("11:57", "12:10", { comments: 5 })] },
    "rows of any date or spelling": {
      runs: [ran("09:00", "09:10", { comments: 2, posts: 1 })],
      engagements: [
        ...acts(["1 09:00"], { run_id: 1 }),
        ...acts(["13:00"], { run_id: "1", kind: " Comment" }),
      ],
      posts: [published("2 09:00", { run_id: 1, status: "SENT" }), { run_id: 1 }],
    },
  },
  finds: {
    "each count that differs, in one finding": {
      runs: [ran("09:00", "09:10", { comments: 5, replies: 0, follows: 0, posts: 1 })],
      engagements: acts(["09:01"], { run_id: 1, kind: "follow" }),
      want: [
        {
          target: "run/1",
          text: saying("5 comments but has 0, and 0 follows but has 1, and 1 posts but has 0"),
        },
      ],
    },
    "a run that began long before the window": {
      runs: [ran("1 09:00", "09:10", { comments: 1 })],
      want: ["run/1"],
    },
    "a run with no end, at its start": { runs: [ran("09:00", null, { comments: 1 })], want: ["run/1"] },
    "an old one, over all of history": {
      since: "all",
      runs: [ran("1 09:00", "1 09:10", { posts: 1 })],
      want: ["run/1"],
    },
  },
});
