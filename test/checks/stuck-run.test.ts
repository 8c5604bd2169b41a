import { ran, saying, testCheck } from "../support/tester";

testCheck("stuck-run", {
  passes: {
    "exactly the limit": { runs: [ran("10:00", null, { status: "running" })] },
    "a long run that ended": { runs: [ran("01:00", "11:00"), ran("01:00", null)] },
  },
  finds: {
    "one that is queued or paused": {
      runs: ["new", "PAUSED"].map((status) => ran("09:00", null, { status })),
      want: [{ text: "publish: the run of 2026-09-18 09:00 is still queued; the limit is 2h" }, "run/2"],
    },
    "a run of any age": { runs: [{ status: "Started", started_at: "2020-01-01 00:00" }], want: ["run/1"] },
    "one past a shorter limit": {
      settings: 'limit = "10m"',
      runs: [ran("11:49", null, { status: "running" })],
      want: [{ text: saying("the limit is 10m") }],
    },
  },
});
