import { defineCheck } from "../src/model/check";
import { readCaption } from "../src/text/caption";
import { seriesCheck, seriesFinding, seriesOf } from "./shared/series";

const FEWEST_CAPTIONS = 5;

export const allQuestions = defineCheck({
  name: "all-questions",
  ...seriesCheck,

  *find({ posts }, { now }) {
    for (const series of seriesOf(posts, now)) {
      const worded = series
        .map((post) => ({ post, ...readCaption(post.caption ?? "") }))
        .filter(({ words }) => words.length > 0);
      if (worded.length < FEWEST_CAPTIONS || !worded.every(({ asks }) => asks)) continue;
      const asking = worded.map(({ post }) => post);
      yield seriesFinding(asking, "all end in a question", FEWEST_CAPTIONS);
    }
  },
});
