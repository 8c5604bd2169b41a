import { captions, testCheck } from "../support/tester";

const FOUR = ["Ready? 🚀 #launch", "準備はいい？", "هل أنت مستعد؟", "Seen https://example.com/a?"];

testCheck("all-questions", {
  passes: {
    "four questions": { posts: captions([...FOUR, null, "🎉"]) },
    "a question in the middle": { posts: captions([...FOUR, "Why? Because."]) },
    "a question mark in a link": { posts: captions([...FOUR, "Read https://example.com/?q=1"]) },
    "a semicolon outside Greek": { posts: captions([...FOUR, "Just so;"]) },
  },
  finds: {
    "five or more, in any script": {
      posts: captions([...FOUR, "Τι λες;", "どう思いますか。", "<p>Really?!</p>"]),
      want: ["series/instagram/acme"],
    },
  },
});
