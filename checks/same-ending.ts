import { defineCheck } from "../src/model/check";
import { phraseSettings, seriesCheck, sharedPhrases } from "./shared/series";

export const sameEnding = defineCheck({
  name: "same-ending",
  ...seriesCheck,
  settings: phraseSettings,
  find: ({ posts }, context) => sharedPhrases(posts, "ending", context),
});
