import { acts, published, testCheck } from "../support/tester";

const settings = 'caps = { "linkedin.comment" = 2, instagram.post = 1 }';

testCheck("daily-cap", {
  passes: {
    "attempts that failed": {
      settings,
      engagements: acts(["09:00", "10:00", "11:00"], { status: "failed" }),
    },
    "exactly the cap": { settings, engagements: acts(["09:00", "10:00"]) },
    "a third as the first turns a day old": {
      settings,
      engagements: acts(["17 09:00", "17 20:00", "09:00"]),
    },
    "accounts that share a platform": {
      settings,
      engagements: [...acts(["09:00", "10:00"]), ...acts(["11:00"], { account: "b" })],
    },
    "a kind with no cap": { settings, engagements: acts(["09:00", "10:00", "11:00"], { kind: "reply" }) },
  },
  finds: {
    "a cap that stays broken, on each day": {
      settings,
      engagements: acts(
        ["16", "17", "18"].flatMap((day) =>
          ["01", "02", "03", "04", "05"].map((hour) => `${day} ${hour}:00`),
        ),
      ),
      want: [{ target: "engagement/6", detail: { count: 5 } }, "engagement/11"],
    },
    "only the action that goes over, across midnight": {
      settings,
      engagements: acts(["16 22:00", "16 23:00", "17 01:00", "17 02:00"]),
      want: [
        {
          target: "engagement/3",
          text: "linkedin/acme: comment at 2026-09-17 01:00 makes 3 in 24h; the cap is 2",
        },
      ],
    },
    "a post over its cap": {
      settings,
      posts: [published("09:00"), published("09:30", { status: "failed" }), published("10:00")],
      want: ["post/3"],
    },
  },
});
