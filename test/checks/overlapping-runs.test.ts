import { ran, saying, testCheck } from "../support/tester";

testCheck("overlapping-runs", {
  passes: {
    "one that starts as the other ends": { runs: [ran("09:00", "09:10"), ran("09:10", "09:20")] },
    "two phases at once": { runs: [ran("09:00", "09:10"), ran("09:00", "09:10", { phase: "engage" })] },
    "a skipped run": { runs: [ran("09:00", "09:10"), ran("09:05", "09:05", { status: "skipped" })] },
    "a run long after one that stuck": {
      runs: [ran("1 09:00", null, { status: "running" }), ran("8 09:00", "8 09:10"), ran("09:00", "09:10")],
    },
  },
  finds: {
    "two successful runs in one second": {
      runs: [ran("09:00:00.100"), ran("09:00:00.900")],
      want: [{ target: "run/2", text: saying("same second as run/1") }],
    },
    "one begun while the other runs": {
      runs: [ran("09:00", null, { status: "running" }), ran("10:00", "10:05"), ran("11:00", "11:05")],
      want: ["run/2"],
    },
    "an overlap with a run from before the window": {
      runs: [ran("10 09:00", "17 10:00"), ran("17 09:00", "17 09:05")],
      want: ["run/2"],
    },
  },
});
