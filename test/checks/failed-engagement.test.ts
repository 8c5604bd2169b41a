import { acts, testCheck } from "../support/tester";

testCheck("failed-engagement", {
  passes: {
    "what went well, was skipped or has no status": {
      engagements: ["ok", 1n, "TRUE", "skipped", null].flatMap((status) => acts(["09:00"], { status })),
    },
    "one before the window": { engagements: acts(["1 09:00"], { status: "failed" }) },
  },
  finds: {
    "each way to say it, with the error": {
      engagements: ["failed", 0n, "false"].flatMap((status) =>
        acts(["09:00"], { status, error: "token expired" }),
      ),
      want: [
        { text: "linkedin/acme: comment at 2026-09-18 09:00 failed: token expired" },
        "engagement/2",
        "engagement/3",
      ],
    },
  },
});
