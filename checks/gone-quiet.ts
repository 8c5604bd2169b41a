import { defineCheck } from "../src/model/check";
import type { Finding } from "../src/model/finding";
import { labelsOf, sameLabels } from "../src/model/finding";
import { thousands } from "../src/text/display";
import { DAY, roughDuration, WEEK } from "../src/time/duration";
import { isQueued } from "./shared/posts";
import { STREAM_DATA, streamsOf } from "./shared/streams";
import type { Rhythm } from "./shared/usual";
import { brokenRhythm, HISTORY } from "./shared/usual";

const RETIRED_AFTER = 4 * WEEK;
/** A lane depends on there being work to do, and so is less regular than a phase. */
const PATIENCE_WITH_LANES = 4 / 3;

/** Silences are remembered, since the rows that show them grow too old to be read. */
interface Memory {
  firstRun: number | null;
  silences: (Finding & { last: number; seen: number })[];
}

export const goneQuiet = defineCheck({
  name: "gone-quiet",
  kind: "state",
  severity: "error",
  needs: [STREAM_DATA],
  firstMemory: { firstRun: null, silences: [] } as Memory,
  // A first run must see what a phase did before a silence of up to four weeks.
  lookback: (_settings, entity, { firstRun }) =>
    HISTORY + (entity === "runs" && firstRun === null ? RETIRED_AFTER : 0),

  *find(rows, { zone, now, memory }) {
    const firstRun = Math.min(memory.firstRun ?? now, now);
    const silences = new Map(
      memory.silences
        .filter(({ seen }) => seen <= now)
        .map((silence) => [silence.target.toLowerCase(), silence]),
    );
    const queued = rows.posts.filter(isQueued);
    const ages = Object.values(rows.census).flatMap(({ newest }) =>
      newest && newest < now - RETIRED_AFTER ? newest : [],
    );
    for (const { target, name, labels, noun, times, lane } of streamsOf(
      rows,
      now - HISTORY - RETIRED_AFTER,
      now,
    )) {
      const queue =
        lane?.entity === "post" ? queued.filter((post) => sameLabels(labelsOf(post), labels)) : undefined;
      const last = queue?.some((post) => Number(post.scheduled_at) > now) ? now : (times.at(-1) as number);
      ages.push(last);
      if (Number(silences.get(target.toLowerCase())?.last) >= last) continue;
      silences.delete(target.toLowerCase());
      const usual =
        last < now &&
        last >= firstRun - RETIRED_AFTER &&
        brokenRhythm(times, now, lane ? PATIENCE_WITH_LANES : 1);
      if (!usual) continue;
      const text =
        `${name}: no ${noun} since ${zone.format(last)}${queue?.length === 0 ? ", and the queue is empty" : ""}; ` +
        `usually ${rateOf(usual)}, with pauses of up to ${roughDuration(usual.longest)}`;
      silences.set(target.toLowerCase(), {
        target,
        labels,
        text,
        reason: "it has gone quiet",
        last,
        seen: now,
      });
    }
    yield* Array.from(silences.values(), ({ last: _last, seen: _seen, ...finding }) => finding);

    const last = ages.reduce((latest, age) => Math.max(latest, age), 0);
    const isWaiting = queued.some((post) => Number(post.scheduled_at) > now);
    if (silences.size === 0 && last > 0 && last < now - RETIRED_AFTER && !isWaiting) {
      yield {
        target: "source",
        text: `nothing has run or been done since ${zone.format(last)}; four weeks is the longest that is ever usual`,
      };
    }
    return { firstRun, silences: [...silences.values()] };
  },
});

function rateOf({ average }: Rhythm): string {
  return average < 1.5 * DAY
    ? `${thousands(Math.round(DAY / average))} a day`
    : `one every ${roughDuration(average)}`;
}
