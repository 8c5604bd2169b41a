import { acts, published, testCheck } from "../support/tester";

const floors = 'floors = { LinkedIn = "3m", "threads.follow" = "90s", threads = "10m" }';

testCheck("pacing", {
  passes: {
    "exactly the floor": { engagements: acts(["09:00", "09:02"]) },
    "another platform, account or kind": {
      engagements: [{}, { platform: "x" }, { account: "b" }, { account: null }, { kind: "reply" }].flatMap(
        (row) => acts(["09:00"], row),
      ),
    },
    "a pair before the window": { engagements: acts(["16 09:00", "16 09:01"]) },
    "a row dated later than now": { engagements: acts(["11:59:30", "12:00:30"]) },
    "a gap that the most specific floor allows": {
      settings: floors,
      engagements: acts(["09:00", "09:01:30"], { platform: "threads", kind: "follow" }),
    },
  },
  finds: {
    "an attempt that failed": {
      engagements: [
        ...acts(["09:00"], { status: "failed" }),
        ...acts(["09:01"]),
        ...acts(["09:02"], { status: "skipped" }),
      ],
      want: ["engagement/2"],
    },
    "posts, where a floor is listed for them": {
      settings: 'floors = { "instagram.post" = "1h", x = "1h" }',
      posts: ["instagram", "x"].flatMap((platform) => [
        published("09:00", { platform }),
        published("09:30", { platform }),
      ]),
      want: ["post/2"],
    },
    "a millisecond under the floor": {
      engagements: acts(["09:00", "09:01:59.999"]),
      want: [
        {
          target: "engagement/2",
          severity: "note",
          text: "linkedin/acme: comment at 2026-09-18 09:01 came 119.999s after the one before; the floor is 2m",
          detail: { gap_seconds: 119.999 },
        },
      ],
    },
    "the later in time, not in id": { engagements: acts(["09:01", "09:00"]), want: ["engagement/1"] },
    "the greater id at one instant": {
      engagements: [...acts(["09:00"], { id: 10 }), ...acts(["09:00"], { id: 9 })],
      want: ["engagement/10"],
    },
    "a pair across the window's start": {
      engagements: acts(["16 23:59:30", "17 00:00:30"]),
      want: ["engagement/2"],
    },
    "a pair under a floor of days": {
      settings: 'floor = "5d"',
      engagements: acts(["14 09:00", "09:00"]),
      want: ["engagement/2"],
    },
    "one lane in two spellings": {
      engagements: [
        ...acts(["09:00"], { platform: " LinkedIn", account: "CAFE\u0301" }),
        ...acts(["09:01"], { account: "caf\u00e9" }),
      ],
      want: ["engagement/2"],
    },
    "a blank account beside none": {
      engagements: [...acts(["09:00"], { account: " " }), ...acts(["09:01"], { account: null })],
      want: ["engagement/2"],
    },
    "a gap under its platform's floor": {
      settings: floors,
      engagements: acts(["09:00", "09:02:30"]),
      want: ["engagement/2"],
    },
    "60 s across New York's autumn change": {
      timezone: "America/New_York",
      now: "2026-11-01T12:00",
      engagements: [{ created_at: "2026-11-01T01:59:30-04:00" }, { created_at: "2026-11-01T01:00:30-05:00" }],
      want: [{ target: "engagement/2", detail: { gap_seconds: 60 } }],
    },
  },
});
