import { defineCheck } from "../src/model/check";
import { thousands } from "../src/text/display";
import { DAY } from "../src/time/duration";
import { crowdedSlot, scheduleOf } from "./shared/slots";
import { STREAM_DATA, streamsOf } from "./shared/streams";
import { dailyCounts, HISTORY } from "./shared/usual";

const TIMES_THE_USUAL = 3;
const MORE_THAN_USUAL = 20;
const RUNS_FOR_ONE_SLOT = 3;

export const surge = defineCheck({
  name: "surge",
  kind: "state",
  severity: "error",
  about: "engagements",
  needs: [STREAM_DATA],
  lookback: () => HISTORY,

  *find(rows, { zone, now, checks }) {
    for (const { target, name, labels, noun, times } of streamsOf(rows, now - HISTORY, now)) {
      const { today = 0, busiest = 0 } = dailyCounts(times, now) ?? {};
      const expected = labels.phase === undefined ? undefined : scheduleOf(checks, labels.phase);
      const crowd = expected && crowdedSlot({ ...expected, starts: times, zone, from: now - DAY, now });
      const finding = { target, labels, reason: "it did far more than usual" };
      if (today >= TIMES_THE_USUAL * busiest && today >= busiest + MORE_THAN_USUAL) {
        const text = `${name}: ${thousands(today)} × ${noun} in the last 24h; its busiest usual day has ${thousands(busiest)}`;
        yield { ...finding, text, detail: { count: today, usual: busiest } };
      } else if (crowd && crowd.runs >= RUNS_FOR_ONE_SLOT) {
        const text = `${name}: ${thousands(crowd.runs)} runs for the slot at ${zone.format(crowd.slot)}; a slot should have 1`;
        yield { ...finding, text, detail: { count: crowd.runs, usual: 1 } };
      }
    }
  },
});
