import { acts, saying, testCheck } from "../support/tester";

const rows = { engagements: acts(["09:00"]), runs: [{ started_at: "2020-01-01T00:00Z" }], posts: [{}] };
const caps = (...keys) => `[checks.daily-cap]\ncaps = { ${keys.map((key) => `"${key}" = 5`)} }`;

testCheck("unused-setting", {
  passes: {
    "keys that match, in any case": {
      ...rows,
      settings: caps("LinkedIn", "linkedin.comment", "instagram.post"),
    },
    "a platform or kind that is simply not used yet": {
      ...rows,
      settings: caps("tiktok", "linkedin.follow", "linkedin.unfollow", "linkedin.repost", "linkedin.boost"),
    },
    "a phase that ran long ago": {
      ...rows,
      settings: '[checks.missed-run]\nphases = { publish = "0 9 1 1 *" }',
    },
  },
  finds: {
    "a misspelt platform or kind": {
      ...rows,
      settings: `${caps("instgram.post")}\n[checks.pacing]\nfloors = { "linkedin.coment" = "3m" }`,
      want: [
        { target: "setting/pacing/linkedin.coment", text: saying('did you mean "linkedin.comment"?') },
        "setting/daily-cap/instgram.post",
      ],
    },
    "another mark in place of the dot": {
      ...rows,
      settings: caps("linkedin_comment"),
      want: [{ text: saying('did you mean "linkedin.comment"?') }],
    },
    "a phase that has never run": {
      ...rows,
      settings: '[checks.missed-run]\nphases = { pubish = "0 9 * * *", digest = "0 9 * * *" }',
      want: [{ text: saying('did you mean "publish"?') }, "setting/missed-run/digest"],
    },
  },
});
