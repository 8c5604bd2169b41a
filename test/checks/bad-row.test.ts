import { acts, ran, saying, testCheck } from "../support/tester";

testCheck("bad-row", {
  passes: {
    "the user's own words": {
      settings: '[source.statuses.posts]\npublished = ["Live", 2]',
      posts: [{ status: "live" }, { status: 2n }],
    },
    "blank optional values": { runs: [{ finished_at: " " }], posts: [{ scheduled_at: "", account: "" }] },
    "a post scheduled for the far future": {
      posts: [{ status: "scheduled", scheduled_at: "2098-01-01T00:00Z" }],
    },
    "a clock that is a little fast": {
      engagements: [{ created_at: new Date(Date.now() + 200_000).toISOString() }],
    },
  },
  finds: {
    "each unknown word, with its count": {
      posts: ["live", "LIVE", "held"].map((status) => ({ status })),
      want: [{ text: saying('[source.statuses.posts] what these mean: "held" 1, "live" 2') }],
    },
    "how many, on the last such row": {
      engagements: ["03/04/2026", "2026-09-31 10:00", "2026-09-18", 42, "soon"].map((created_at) => ({
        created_at,
      })),
      want: [
        {
          target: "engagements.created_at/5",
          text: saying('5 rows; in the last, "soon" is not a time'),
          detail: { count: 5 },
        },
      ],
    },
    "unknown statuses of any age": {
      runs: [ran("1 09:00", null, { status: "odd" })],
      posts: [{ status: "odd" }],
      want: ["runs.status/1", "posts.status/1"],
    },
    "blank required values": {
      engagements: [...acts(["09:00"], { platform: " ", kind: "" }), { created_at: "" }],
      want: ["engagements.created_at/2", "engagements.platform/1", "engagements.kind/1"],
    },
    "an action ahead of the real clock": {
      engagements: [{ created_at: new Date(Date.now() + 3_600_000).toISOString() }],
      want: [{ text: saying("source.timezone") }],
    },
  },
});
