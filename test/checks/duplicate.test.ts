import { acts, captions, published, saying, testCheck } from "../support/tester";
import { at } from "../support/workspace";

const target = "https://example.com/caf\u00e9";
const soup = (kind, link = "https://example.com/menu") =>
  `Soup of the day: ${kind}. Order by noon at ${link}`;

testCheck("duplicate", {
  passes: {
    "numbered posts with one link": {
      posts: captions([
        "Garden tip 1 of the week https://example.com",
        "Garden tip 2 of the week https://example.com",
      ]),
    },
    "a series that ends in the home page": {
      posts: captions(["leek", "pea"].map((kind) => soup(kind, "https://example.com/"))),
    },
    "a daily series with a standing link, a few minutes early": {
      posts: Object.entries({ leek: "11", pea: "14", miso: "16", corn: "17" })
        .map(([kind, day]) => published(`${day} 09:00`, { caption: soup(kind) }))
        .concat(published("08:55", { caption: soup("beet") })),
    },
    "the same words with another link": {
      posts: captions(["Read this https://example.com/a", "Read this https://example.com/A"]),
    },
    "nearly the same words with no link": {
      posts: captions(["The shop opens on Monday", "The shop opens on Sunday"]),
    },
    "a queued post a day after its twin": {
      posts: [
        published("09:00", { caption: "Hello" }),
        { status: "scheduled", scheduled_at: at("19 09:00"), caption: "Hello" },
      ],
    },
    "a failed attempt and its retry": {
      engagements: [...acts(["09:00"], { target, status: "failed" }), ...acts(["09:10"], { target })],
    },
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
    "other case and punctuation": {
      posts: captions(["Fresh bread, today!", "fresh bread today"]),
      want: ["post/2"],
    },
    "a repost after an edit": {
      posts: captions([
        "Our new sourdough recipie is up https://example.com/7",
        "Our new sourdough recipe is up https://example.com/7",
      ]),
      want: ["post/2"],
    },
    "a new headline for one page, however its link is written": {
      posts: captions([
        "Stocks fall as the bank raises its rates https://www.example.com/7/?utm_source=rss",
        "Stocks slide as the bank raises its rates example.com/7",
      ]),
      want: ["post/2"],
    },
    "a slip of any sort beside the home page": {
      posts: captions(
        ["Firday", "Friday", "Fridy", "Friday!", "Fryday"].map(
          (day) => `We open on ${day} https://example.com`,
        ),
      ),
      want: ["post/2", "post/3", "post/4", "post/5"],
    },
    "an emoji in either style": { posts: captions(["Sale \u2764", "Sale \u2764\ufe0f"]), want: ["post/2"] },
    "one within a longer window": {
      settings: 'window = "3d"',
      posts: ["16 09:00", "10:00"].map((time) => published(time, { caption: "Hello" })),
      want: ["post/2"],
    },
    "a follow that is made again within 30 days": {
      engagements: [
        ...acts(["1 09:00"], { kind: "follow", target: "@Baker" }),
        ...acts(["09:00"], { kind: "follow", target: "baker" }),
      ],
      want: [{ target: "engagement/2", text: saying("once in 30d") }],
    },
    "twins in the queue": {
      posts: Array(2).fill({ status: "scheduled", scheduled_at: at("15:00"), caption: "Hello" }),
      want: [{ target: "post/2", text: saying("queued for 2026-09-18 15:00, will repeat post/1") }],
    },
    "one target in two spellings": {
      engagements: [
        ...acts(["16 23:00"], { target }),
        ...acts(["17 22:59"], { target: target.normalize("NFD") }),
      ],
      want: [{ target: "engagement/2", text: saying("repeats engagement/1 after 23h59m") }],
    },
    "a million dots between two digits": {
      posts: captions(Array(2).fill(`1${".".repeat(1_000_000)}1`)),
      want: ["post/2"],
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
