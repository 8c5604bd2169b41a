import { defineCheck } from "../src/check/check";
import { phraseSettings, seriesCheck, sharedPhrases } from "../src/check/series";

export const sameOpening = defineCheck({
  name: "same-opening",
  ...seriesCheck,
  settings: phraseSettings,
  find: ({ posts }, context) => sharedPhrases(posts, "opening", context),
});
