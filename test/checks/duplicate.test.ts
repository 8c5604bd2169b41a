import { acts, published, saying, testCheck } from "../support/tester";

const target = "https://example.com/caf\u00e9";

testCheck("duplicate", {
  passes: {
    "exactly a day apart": { engagements: acts(["17 09:00", "09:00"], { target }) },
    "another kind or account": {
      engagements: [{}, { kind: "reply" }, { account: "b" }].flatMap((row) =>
        acts(["09:00"], { target, ...row }),
      ),
    },
    "rows with no target or caption": {
      engagements: acts(["09:00", "10:00"]),
      posts: [null, null, "", " "].map((caption) => published("09:00", { caption })),
    },
    "a cross-post": {
      posts: ["x", "threads"].map((platform) => published("09:00", { platform, caption: "Hello" })),
    },
    "a failure and its retry": {
      posts: [
        published("09:00", { caption: "Hello", status: "failed" }),
        published("09:05", { caption: "Hello" }),
      ],
    },
  },
  finds: {
    "one target in two spellings": {
      engagements: [
        ...acts(["16 23:00"], { target }),
        ...acts(["17 22:59"], { target: target.normalize("NFD") }),
      ],
      want: [{ target: "engagement/2", text: saying("repeats engagement/1 after 23h59m") }],
    },
    "one very long caption, with either line ending": {
      posts: [
        published("10:00", { caption: "a\r\nb".repeat(50_000) }),
        published("09:00", { caption: "a\nb".repeat(50_000) }),
      ],
      want: ["post/1"],
    },
  },
});
