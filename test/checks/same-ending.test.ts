import { captions, published, saying, testCheck } from "../support/tester";
import { at } from "../support/workspace";

const VARIED = [
  "We shipped the new queue",
  "Retries are harder than they look",
  "A note on caching",
  "Our garden in June",
  "Why indexes matter",
];
const ending = (end, count = 3) => VARIED.slice(0, count).map((start) => `${start}${end}`);
const phrase = (words) => [`series/instagram/acme/${words}`];

testCheck("same-ending", {
  passes: {
    "two alike": { posts: captions(ending(". What do you think?", 2)) },
    "three shared words of a longer sentence": { posts: captions(ending(" for you all")) },
    "a varied week with the same hashtags and link": {
      posts: captions(ending(". https://example.com/blog #build #in #public #now", 5)),
    },
    ...Object.fromEntries(
      [
        " #bread #local #fresh #2026",
        " #イラスト #1日1絵",
        " #ハリー・ポッター #saint-denis",
        ". mybakery.co.uk",
        ". hi@mybakery.de",
      ].map((tail) => [`the tail${tail}`, { posts: captions(ending(tail)) }]),
    ),
    "hashtags before an allowed sign-off": {
      settings: 'allow = ["Link in bio"]',
      posts: captions(ending(" #a #b #c #d\nLink in bio")),
    },
    "one cross-post on three platforms": {
      posts: ["x", "threads", "linkedin"].flatMap((platform) =>
        captions(["The same four words here"], { platform }),
      ),
    },
    "an allowed sign-off": {
      settings: 'allow = ["Cheers, the Acme team"]',
      posts: captions(ending(".\n\nCHEERS — the Acme team! 🎉")),
    },
    "drafts, failures, and posts over a week away": {
      posts: [
        ...captions(ending(". Thoughts?", 2)),
        ...["draft", "failed"].map((status) => ({
          status,
          scheduled_at: at("10:00"),
          caption: "Hm. Thoughts?",
        })),
        published("11 11:59", { caption: "Old. Thoughts?" }),
        { status: "scheduled", scheduled_at: at("25 12:01"), caption: "Far. Thoughts?" },
      ],
    },
    "NULL, empty, wordless and very long captions": {
      posts: captions([null, "", "🎉", "🎉", "🎉", "#a", "word ".repeat(200_000)]),
    },
    "Japanese that shares only its polite ending": {
      posts: captions([
        "新機能が使えるようになりました。",
        "先月から本社は大阪になりました。",
        "今年の担当は田中になりました。",
      ]),
    },
  },
  finds: {
    "seven under different case, punctuation, emoji, links, hashtags and HTML": {
      posts: captions([
        "We shipped. What do you think?",
        "Retries are hard, WHAT DO YOU THINK",
        "Caching: what do you... think?! 🤔",
        "Gardens. What do you think? https://example.com/a?b=1",
        "Indexes. What do you think? #build #日本 👩‍👩‍👧",
        '<p>Queues.</p><p>What do <b>you</b>&nbsp;think? <a href="/t">#<span>dev</span></a></p>',
        "Budgets — “what do you think” 1️⃣ bit.ly/x9",
      ]),
      want: [
        {
          target: phrase("what do you think")[0],
          severity: "warning",
          detail: { posts: ["1", "2", "3", "4", "5", "6", "7"] },
        },
      ],
    },
    "a hashtag within the phrase, as its word": {
      posts: captions(ending(" and we #love_it a lot")),
      want: phrase("love it a lot"),
    },
    "a whole shorter sentence": { posts: captions(ending(". Thoughts?")), want: phrase("thoughts") },
    "queued captions, before they go out": {
      posts: ending(". Thoughts?").map((caption) => ({
        caption,
        account: null,
        status: "queued",
        scheduled_at: at("24 09:00"),
      })),
      want: [{ target: "series/instagram/-/thoughts", text: saying("3 still queued") }],
    },
    "what stands before an allowed sign-off": {
      settings: 'allow = ["Link in bio"]',
      posts: captions(ending(". Thoughts? Link in bio.")),
      want: phrase("thoughts"),
    },
    "two, where min is two": {
      settings: "min = 2",
      posts: captions([" Caf\u00e9!", " CAFE\u0301."].map((end, n) => `${VARIED[n]}.${end}`)),
      want: phrase("caf\u00e9"),
    },
    Japanese: {
      posts: captions(
        ["新機能を公開しました。", "今日は雨でしたが", "庭の話です、"].map(
          (start) => `${start}あなたはどう思いますか？`,
        ),
      ),
      want: [{ detail: { posts: ["1", "2", "3"] } }],
    },
    Chinese: {
      posts: captions(
        ["今天发布了新功能", "缓存很难", "花园开花了"].map((start) => `${start}，欢迎大家留言告诉我们`),
      ),
      want: [{ detail: { posts: ["1", "2", "3"] } }],
    },
    Thai: {
      posts: captions(
        ["วันนี้อากาศดี", "เราเปิดตัวสินค้าใหม่", "สวนสวยมาก"].map((start) => `${start}แล้วคุณคิดอย่างไรกับเรื่องนี้`),
      ),
      want: [{ detail: { posts: ["1", "2", "3"] } }],
    },
    Arabic: {
      posts: captions(["أطلقنا ميزة", "الحديقة جميلة", "يوم طويل"].map((start) => `${start}. ما رأيك؟`)),
      want: phrase("ما رأيك"),
    },
  },
});
