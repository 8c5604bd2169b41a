import * as v from "valibot";
import { groupBy } from "../src/common/collections";
import { cron, duration } from "../src/input/fields";
import { nameTable } from "../src/input/table";
import { defineCheck } from "../src/model/check";
import { labelsOf } from "../src/model/finding";
import { foldName } from "../src/text/unicode";
import { iso } from "../src/time/day";
import { DAY, formatDuration } from "../src/time/duration";
import { missedStreaks } from "./shared/slots";

export const missedRun = defineCheck({
  name: "missed-run",
  kind: "event",
  severity: "error",
  needs: ["runs"],
  settings: { phases: nameTable(cron), grace: v.optional(duration, "30m") },
  usesZone: true,
  skip: ({ phases }) => (phases.size === 0 ? "no phases are listed" : undefined),
  // A streak is named after its first slot, which may be as early as the start of its day.
  lookback: ({ grace }) => grace + 2 * DAY,

  *find({ runs }, { settings: { phases, grace }, zone, from, now }) {
    const runsByPhase = groupBy(runs, (run) => foldName(run.phase));
    for (const [key, { name, value: schedule }] of phases) {
      const starts = (runsByPhase.get(key) ?? []).map((run) => run.started_at);
      // Over all of history, nothing is expected of a phase before it first ran.
      const since = Number.isFinite(from) ? from : (starts[0] ?? runs[0]?.started_at ?? now - DAY);
      for (const { slot, missed, until } of missedStreaks({
        schedule,
        starts,
        grace,
        zone,
        from: since,
        now,
      })) {
        const more = missed > 1 ? `, nor for the next ${missed - 1}` : "";
        yield {
          target: `phase/${name}/${iso(slot)}`,
          labels: labelsOf({ phase: name }),
          reason: "no run started for a slot",
          at: slot,
          until,
          text: `${name}: no run started for the slot at ${zone.format(slot)}${more}; the grace is ${formatDuration(grace)}`,
          detail: { cron: schedule.expression, slots: missed },
        };
      }
    }
  },
});
