import { defineCheck } from "../src/check/check";
import { phraseSettings, seriesCheck, sharedPhrases } from "../src/check/series";

export const sameEnding = defineCheck({
  name: "same-ending",
  ...seriesCheck,
  settings: phraseSettings,
  find: ({ posts }, context) => sharedPhrases(posts, "ending", context),
});
