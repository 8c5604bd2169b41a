import { defineCheck } from "../src/model/check";
import { quote } from "../src/text/display";
import { likelySpelling } from "../src/text/spelling";
import { likelyLaneKey } from "./shared/lanes";
import { tableOf } from "./shared/settings";
import { STREAM_DATA } from "./shared/streams";
import { HISTORY } from "./shared/usual";

export const unusedSetting = defineCheck({
  name: "unused-setting",
  kind: "state",
  severity: "warning",
  needs: [STREAM_DATA],
  uses: (_settings, checks) => (tableOf(checks, "missed-run", "phases").size > 0 ? ["runs.phase"] : []),
  lookback: () => HISTORY,

  *find(rows, { checks, available }) {
    const lanes = [...rows.lanes, ...rows.posts.map(({ platform }) => ({ platform, kind: "post" }))];
    for (const [check, setting] of [
      ["pacing", "floors"],
      ["daily-cap", "caps"],
    ] as const) {
      for (const [key, { name }] of tableOf(checks, check, setting)) {
        const likely = likelyLaneKey(key, lanes);
        if (likely)
          yield {
            target: `setting/${check}/${name}`,
            text: `${setting} lists ${quote(name)}, which matches nothing; did you mean ${quote(likely)}?`,
          };
      }
    }
    for (const [key, { name }] of tableOf(checks, "missed-run", "phases")) {
      if (!available.has("runs") || rows.olderRuns.has(key)) continue;
      const likely = likelySpelling(key, [...rows.olderRuns.keys()]);
      yield {
        target: `setting/missed-run/${name}`,
        labels: { phase: name },
        text: `phases lists ${quote(name)}, which has never run; ${likely ? `did you mean ${quote(likely)}?` : "nothing is expected of it until it does"}`,
      };
    }
  },
});
