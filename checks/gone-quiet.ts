import { defineCheck } from "../src/model/check";
import type { Finding, Labels } from "../src/model/finding";
import { labelsOf, sameLabels } from "../src/model/finding";
import type { Post } from "../src/model/rows";
import { maskJson, maskName, maskSecrets } from "../src/secrets/mask";
import { thousands } from "../src/text/display";
import { DAY, roughDuration, WEEK } from "../src/time/duration";
import { isQueued } from "./shared/posts";
import { settingOf } from "./shared/settings";
import { isBetweenSlots } from "./shared/slots";
import { lastWork, type SparseTimes, STREAM_DATA, streamsOf, withEarlierTimes } from "./shared/streams";
import type { Rhythm } from "./shared/usual";
import { brokenRhythm, HISTORY } from "./shared/usual";

const RETIRED_AFTER = 4 * WEEK;
/** Longer than the pause of a monthly job, which may be all that a source has. */
const LONGEST_PAUSE = 6 * WEEK;

/** These are remembered, since the rows that show them are pruned, or grow too old to be read. */
interface Memory {
  firstRun: number | null;
  silences: (Finding & { last: number; seen: number })[];
  sparse?: SparseTimes;
  lastWork?: number;
}

export const goneQuiet = defineCheck({
  name: "gone-quiet",
  kind: "state",
  severity: "error",
  needs: [STREAM_DATA],
  firstMemory: { firstRun: null, silences: [] } as Memory,
  // A first run must see what came before a silence of up to four weeks. Engagements are too many for that.
  lookback: (_settings, entity, { firstRun }) =>
    HISTORY + (entity !== "engagements" && firstRun === null ? RETIRED_AFTER : 0),

  *find(rows, { zone, now, checks, memory }) {
    const firstRun = Math.min(memory.firstRun ?? now, now);
    const known = memory.silences.filter(({ seen }) => seen <= now);
    const silences = new Map(known.map((silence) => [silence.target.toLowerCase(), silence]));
    const queued = rows.posts.filter(isQueued);
    const grace = settingOf<number>(checks, "overdue-post", "grace") ?? 0;
    const isAhead = (post: Post): boolean => Number(post.scheduled_at) + grace >= now;
    const read = streamsOf(rows, now - HISTORY - RETIRED_AFTER, now);
    const { streams, sparse } = withEarlierTimes(read, memory.sparse);
    for (const { target, name, labels, noun, times, lane } of streams) {
      const key = maskName(target).toLowerCase();
      const queue =
        lane?.entity === "post" ? queued.filter((post) => sameLabels(labelsOf(post), labels)) : undefined;
      const last = queue?.some(isAhead) ? now : (times.at(-1) as number);
      if (Number(silences.get(key)?.last) >= last) continue;
      silences.delete(key);
      if (last >= now || last < firstRun - RETIRED_AFTER) continue;
      const usual = brokenRhythm(times, now, lane ? "lane" : "phase");
      if (!usual || isBetweenSlots(checks, labels.phase, zone, last, now)) continue;
      const text =
        `${name}: no ${noun} since ${zone.format(last)}${queue?.length === 0 ? ", and the queue is empty" : ""}; ` +
        `usually ${rateOf(usual)}, with pauses of up to ${roughDuration(usual.longest)}`;
      silences.set(key, {
        ...masked({ target, labels, text }),
        reason: "it has gone quiet",
        last,
        seen: now,
      });
    }
    yield* Array.from(silences.values(), ({ last: _last, seen: _seen, ...finding }) => finding);

    const last = lastWork(rows, streams, now, memory.lastWork);
    const isSilent = last !== undefined && last < Math.max(firstRun - RETIRED_AFTER, now - LONGEST_PAUSE);
    if (isSilent && silences.size === 0 && !queued.some(isAhead)) {
      const text = `nothing has run or been done since ${zone.format(last)}; a pause of over four weeks is not usual`;
      yield { target: "source", text };
    }
    return { firstRun, silences: [...silences.values()], sparse, lastWork: last };
  },
});

/** The memory is stored as it is, and a name may hold a secret. */
function masked({ target, labels, text }: Finding): Finding {
  return { target: maskName(target), labels: maskJson(labels, maskName) as Labels, text: maskSecrets(text) };
}

function rateOf({ average }: Rhythm): string {
  return average < 1.5 * DAY
    ? `${thousands(Math.round(DAY / average))} a day`
    : `one every ${roughDuration(average)}`;
}
