import { defineCheck } from "../src/model/check";
import { phraseSettings, seriesCheck, sharedPhrases } from "./shared/series";

export const sameOpening = defineCheck({
  name: "same-opening",
  ...seriesCheck,
  settings: phraseSettings,
  find: ({ posts }, context) => sharedPhrases(posts, "opening", context),
});
