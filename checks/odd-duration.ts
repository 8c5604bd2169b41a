import { defineCheck } from "../src/model/check";
import { labelsOf, nameOf } from "../src/model/finding";
import { roughDuration } from "../src/time/duration";
import { byPhase, phaseTarget } from "./shared/streams";
import { brokenDuration, HISTORY, spansAWeek } from "./shared/usual";

export const oddDuration = defineCheck({
  name: "odd-duration",
  kind: "state",
  severity: "warning",
  about: "runs",
  needs: ["runs.finished_at"],
  lookback: () => HISTORY,

  *find({ runs }, { now }) {
    const timed = runs.filter(
      ({ status, started_at, finished_at }) =>
        status === "ok" && finished_at !== null && finished_at <= now && started_at >= now - HISTORY,
    );
    for (const group of byPhase(timed)) {
      if (!spansAWeek(group[0].started_at, Number(group.at(-1)?.started_at))) continue;
      const durations = group.map((run) => Number(run.ended_at) - run.started_at);
      const usual = brokenDuration(durations);
      if (usual === undefined) continue;
      const recent = durations.slice(-3);
      yield {
        target: phaseTarget(group[0]),
        labels: labelsOf(group[0]),
        reason: `its runs are far ${Number(recent[0]) < usual ? "shorter" : "longer"} than usual`,
        text: `${nameOf(group[0])}: its last three runs took ${recent.map(roughDuration).join(", ")}; usually ${roughDuration(usual)}`,
      };
    }
  },
});
