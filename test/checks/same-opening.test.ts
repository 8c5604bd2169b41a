import { captions, testCheck } from "../support/tester";

const opening = (start) =>
  ["queues", "gardens grow", "budgets matter a lot"].map((rest) => `${start}${rest}`);

testCheck("same-opening", {
  passes: {
    "three shared words": { posts: captions(opening("Here is why ")) },
    "a title or a list's number": { posts: captions([...opening("Dr. "), ...opening("1. ")]) },
    "an allowed greeting": {
      settings: 'allow = ["Hello, dear friends"]',
      posts: captions(opening("Hello dear friends! ")),
    },
  },
  finds: {
    "four words": {
      posts: captions(opening("🚀 Excited to share that ")),
      want: ["series/instagram/acme/excited to share that"],
    },
    "a whole shorter sentence, in Cyrillic": {
      posts: captions(opening("ПРИВЕТ, друзья! ")),
      want: ["series/instagram/acme/привет друзья"],
    },
    "one finding per phrase": {
      posts: captions([...opening("Big news! "), ...opening("Hot take. ")]),
      want: ["series/instagram/acme/big news", "series/instagram/acme/hot take"],
    },
  },
});
