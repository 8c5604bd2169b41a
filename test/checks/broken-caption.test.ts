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
  '<p>{"text": "Fresh bread today"}</p>',
  '["Fresh bread today", "Rye is back"]',
  "{ text: 'Fresh bread today' }",
  '{"标题": "新面包"}',
  'Sure! Here is the post that you asked for, in the format given:\n```json\n{"text": "Rye"}\n```',
  'Fresh bread today! {"action": "NONE"}',
  "Hello {firstName}",
  "Join us on [Date]",
  "%%title%% %%sitename%%",
  "New: %POST_TITLE%",
  "Hi *|FNAME|*",
  "Use the code [DISCOUNT_CODE]",
  "Read more: [Link to article]",
  "We are hiring developers! Apply: [insert link]",
  'New post: "{{title}}" https://example.com/1',
  "Hello {{name}} https://example.dev/1",
  "null",
  "New post: None https://example.com/1",
  "New post: undefined https://example.com/1",
  "undefined is now live",
  "Hi null, and welcome",
  "Read on at https://example.com/p/null",
  "Fresh bread todayundefined",
  "It is NaN°C in Oslo",
  "Baked on Invalid Date",
  "<think>The user wants a post.</think> Fresh bread",
  "New: <Post object at 0x7f3a2c1b>",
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
        "Leave your limits undefined.",
        "Why is 1/0 undefined?",
        "null vs undefined: what is the difference?",
        "In Django, {{ user.name }} prints the name",
        "A cold mail template: Hi [First Name], I loved your post",
        "My favourite prompt: write a post about {topic}",
        'Our endpoint now returns {"ok": true}',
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
    "labels, jokes and formulas": {
      posts: captions([
        "[Link] https://example.com/story",
        "[Date] 12 October [Link to article in bio] [BEHIND_THE_SCENES]",
        '{note: "we close early"} see you tomorrow',
        "[New Name] Same great coffee",
        "{Product} Review: the new mixer",
        "{{hugs}} to everyone",
        "[insert witty caption here]",
        "Comment [YOUR CITY] below",
        "A bound on $\\sqrt{{n}}$",
        "100%Natural%Organic https://example.com/caf%C3%A9%E2%80%99s",
      ]),
    },
    "words that only look like empty values": {
      posts: captions([
        "Calories: None. Regrets (None)",
        "Fehlerquote: null. Null Zucker!",
        "Vendo [todo] por mudanza",
        "Thanks @undefined.art and @null_sector",
        "https://example.com/blog/undefined-behaviour",
        "Send it to /dev/null",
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
    "each kind of debris": {
      posts: DEBRIS.map((caption) => published("09:00", { caption })),
      want: DEBRIS.map((_, index) => `post/${index + 1}`),
    },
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
