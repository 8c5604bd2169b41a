import { captions, published, testCheck } from "../support/tester";

const DEBRIS = [
  '{"text": "Fresh bread today"}',
  '```json\n{"post": "Fresh bread"}\n```',
  "[{'type': 'text', 'text': 'Fresh bread'}]",
  "Hello {{first_name}}, we are open",
  "New at {shop_name} this week",
  "Order here: [insert link]",
  "Best wishes, [Your Name]",
  "Today's loaf: undefined",
  "Hi undefined and welcome",
  "Read on at https://example.com/undefined",
  "Baked by [object Object]",
  "Only $NaN today",
];

testCheck("broken-caption", {
  passes: {
    "prose about such things": {
      posts: captions([
        "Why JavaScript prints [object Object], and what undefined means",
        "The word `undefined` haunts my dreams",
        'Never start a mail with "Hi {{name}}"',
        'Tip: send {"draft": true} to keep it private',
        "The future is undefined.",
        "Teams with undefined goals drift",
        "Undefined is our new album",
      ]),
    },
    "ordinary brackets": {
      posts: captions([
        "[Video] Fresh bread [1/3]",
        "New loaf [link in bio]",
        "See [link](https://example.com)",
        "{ hugs } and 100% rye <3",
      ]),
    },
    "old, failed and draft posts": {
      posts: [published("10 09:00"), {}, { status: "draft" }].map((post) => ({
        ...post,
        caption: DEBRIS[0],
      })),
    },
  },
  finds: {
    "each kind of debris": { posts: captions(DEBRIS), want: DEBRIS.map((_, index) => `post/${index + 1}`) },
    "one that is still queued": {
      posts: [{ status: "scheduled", caption: "Order here: [insert link]" }],
      want: [
        {
          text: 'instagram/acme: the caption of a queued post holds an unfilled placeholder: "[insert link]"',
        },
      ],
    },
  },
});
