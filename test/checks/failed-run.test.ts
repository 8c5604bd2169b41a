import { ran, testCheck } from "../support/tester";

testCheck("failed-run", {
  passes: {
    "other endings": {
      runs: ["success", "cancelled", "running"].map((status) => ran("09:00", null, { status })),
    },
    "a failure before the window": { runs: [ran("16 23:00", "16 23:59", { status: "failed" })] },
  },
  finds: {
    "one that timed out, with its account and error": {
      runs: [ran("09:00", "09:10", { status: "TIMEOUT", account: "acme", error: "no answer" })],
      want: [
        {
          text: "publish/acme: the run of 2026-09-18 09:00 failed: no answer",
          labels: { phase: "publish", account: "acme" },
        },
      ],
    },
    "a run whose end is dated before its start": {
      runs: [ran("09:00", "10 09:00", { status: "failed" })],
      want: ["run/1"],
    },
    "failures that ended in the window": {
      runs: [ran("16 23:00", "17 00:00", { status: "Crashed" }), ran("09:00", null, { status: "error" })],
      want: ["run/1", { target: "run/2", text: "publish: the run of 2026-09-18 09:00 failed" }],
    },
  },
});
