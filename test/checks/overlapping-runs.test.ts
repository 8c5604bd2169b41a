import { ran, saying, testCheck } from "../support/tester";

testCheck("overlapping-runs", {
  passes: {
    "two accounts at once": { runs: ["a", "b"].map((account) => ran("09:00", "09:10", { account })) },
    "a run that is only queued": { runs: [ran("09:00", "09:10"), ran("09:05", null, { status: "queued" })] },
    "one that starts as the other ends": { runs: [ran("09:00", "09:10"), ran("09:10", "09:20")] },
    "two phases at once": { runs: [ran("09:00", "09:10"), ran("09:00", "09:10", { phase: "engage" })] },
    "a skipped run": { runs: [ran("09:00", "09:10"), ran("09:05", "09:05", { status: "skipped" })] },
    "a run long after one that stuck": {
      runs: [ran("1 09:00", null, { status: "running" }), ran("8 09:00", "8 09:10"), ran("09:00", "09:10")],
    },
  },
  finds: {
    "each run inside a long one": {
      runs: [ran("08:00", "11:00"), ran("09:00", "09:01"), ran("10:00", "10:01")],
      want: ["run/2", { text: saying("before run/1 had ended") }],
    },
    "two successful runs in one second": {
      runs: [ran("09:00:00.100"), ran("09:00:00.900")],
      want: [{ target: "run/2", text: saying("same second as run/1") }],
    },
    "one begun while the other runs, until that is stuck": {
      runs: [ran("09:00", null, { status: "running" }), ran("10:00", "10:05"), ran("11:01", "11:05")],
      want: ["run/2"],
    },
    "an overlap with a run from before the window": {
      runs: [ran("10 09:00", "17 10:00"), ran("17 09:00", "17 09:05")],
      want: ["run/2"],
    },
  },
});
