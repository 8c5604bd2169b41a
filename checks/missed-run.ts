import * as v from "valibot";
import { countUpTo, groupBy } from "../src/common/collections";
import { cron, duration } from "../src/input/fields";
import { nameTable } from "../src/input/table";
import { defineCheck } from "../src/model/check";
import { foldName } from "../src/text/unicode";
import { iso } from "../src/time/day";
import { DAY, formatDuration, roundedDuration } from "../src/time/duration";
import { missedStreaks } from "./shared/slots";

/** A little longer than a slot stays in the window. */
const REMEMBERED = 10 * DAY;

export const missedRun = defineCheck({
  name: "missed-run",
  kind: "event",
  severity: "error",
  needs: ["runs"],
  uses: () => ["runs.phase"],
  settings: { phases: nameTable(cron), grace: v.optional(duration, "30m") },
  usesZone: true,
  skip: ({ phases }) => (phases.size === 0 ? "no phases are listed" : undefined),
  lookback: ({ grace }) => 2 * grace + 2 * DAY,
  // Each phase's recent starts, so that a slot stays met when its run is pruned.
  firstMemory: [] as [phase: string, starts: number[]][],

  *find({ runs, olderRuns }, { settings: { phases, grace }, zone, from, now, memory }) {
    const runsByPhase = groupBy(runs, (run) => foldName(run.phase));
    const known = new Map(memory);
    for (const [key, { name, value: schedule }] of phases) {
      const read = (runsByPhase.get(key) ?? []).map((run) => run.started_at);
      const pruned = (known.get(key) ?? []).filter(
        (start) => start <= now && read[countUpTo(read, start) - 1] !== start,
      );
      const starts = [...read, ...pruned].sort((a, b) => a - b);
      known.set(
        key,
        starts.filter((start) => start > now - REMEMBERED),
      );
      const ranBefore = Number.isFinite(from) && Number(olderRuns.get(key)) > 0;
      for (const { slot, missed, until, near } of missedStreaks(
        { schedule, starts, grace, zone, from, now },
        ranBefore ? 0 : (starts[0] ?? now + 1),
      )) {
        const more = missed > 1 ? `, nor for the next ${missed - 1}` : "";
        const hint =
          near === undefined
            ? ""
            : `; one came ${roundedDuration(Math.abs(near))} ${near < 0 ? "earlier" : "later"}`;
        yield {
          target: `phase/${name}/${iso(slot)}`,
          labels: { phase: name },
          at: slot,
          until,
          reason: "no run started for a slot",
          text: `${name}: no run started for the slot at ${zone.format(slot)}${more}; the grace is ${formatDuration(grace)}${hint}`,
          detail: { cron: schedule.expression, slots: missed },
        };
      }
    }
    return [...known].filter(([key]) => phases.has(key));
  },
});
