import { countUpTo } from "../../src/common/collections";
import { DAY, HOUR, SECOND, WEEK } from "../../src/time/duration";

// All that is learned from a source's own history. Each function gives undefined where that is too short.

export const HISTORY = 5 * WEEK;

/** How much earlier or later than usual something may come. */
const LEEWAY = 9 * HOUR;
/** A time repeats one of the week before if it is this close to it. */
const REPEATS_WITHIN = 3 * HOUR;

/**
 * `patience` stretches each allowance, and `repeats` is the share of times that must repeat for a week to
 * foretell the next. A lane depends on there being work to do, so a day without any says less.
 */
const ALLOWANCES = { phase: { patience: 1, repeats: 0.8 }, lane: { patience: 4 / 3, repeats: 0.95 } };

/** Less than a week may not have shown a night or a weekend yet. */
export function spansAWeek(first: number, last: number): boolean {
  return last - first >= WEEK - LEEWAY;
}

export interface Rhythm {
  /** The average gap between two times, and the longest. */
  average: number;
  longest: number;
}

/**
 * The rhythm of the times, if the silence since the last of them breaks it.
 *
 * A silence breaks it by lasting half as long again as the longest gap. Or it does so sooner, by covering a
 * stretch of the day or the week that was reliably busy, and busy in most earlier weeks.
 */
export function brokenRhythm(all: number[], now: number, of: "phase" | "lane"): Rhythm | undefined {
  const { patience, repeats } = ALLOWANCES[of];
  const last = all.at(-1) ?? now;
  if (now - last <= LEEWAY) return undefined;
  const times = all.slice(countUpTo(all, last - HISTORY - LEEWAY));
  const first = times[0] ?? last;
  if (!spansAWeek(first, last) || new Set(times.map((time) => Math.floor(time / DAY))).size < 4)
    return undefined;

  /** How many times the silent stretch held in each earlier day or week. */
  const countsBefore = (period: number): number[] => {
    const [start, end] = [last + LEEWAY, now - LEEWAY];
    const counts: number[] = [];
    for (
      let back = Math.ceil((end - last) / period) * period;
      start < end && start - back >= first;
      back += period
    ) {
      counts.push(countUpTo(times, end - back) - countUpTo(times, start - back));
    }
    return counts;
  };
  const average = (last - first) / (times.length - 1);
  const longest = times.reduce((most, time, index) => Math.max(most, time - (times[index - 1] ?? time)), 0);
  const [days, weeks] = [countsBefore(DAY), countsBefore(WEEK)];
  // Nearly any nine days hold a run of a job that comes every ten, yet it is not due before the tenth.
  const isDue = average < 2 * DAY || now - last > longest + LEEWAY;
  const missesBusyStretch =
    weeks.filter(Boolean).length > weeks.length / 2 &&
    ((isDue && isReliable(days, 7, 2.5 * patience)) ||
      (isReliable(weeks, 3, 1.5 * patience) && repeatsWeekly(times, repeats)));
  if (!missesBusyStretch && now - last <= 1.5 * patience * longest + LEEWAY) return undefined;
  return { average, longest };
}

/** Whether none at all lies this many standard deviations below the counts' mean. */
function isReliable(counts: number[], fewest: number, deviations: number): boolean {
  const mean = counts.reduce((sum, count) => sum + count, 0) / counts.length;
  const variance = counts.reduce((sum, count) => sum + (count - mean) ** 2, 0) / (counts.length - 1);
  return counts.length >= fewest && mean > deviations * Math.sqrt(variance);
}

function repeatsWeekly(times: number[], share: number): boolean {
  const later = times.filter((time) => time - WEEK >= (times[0] as number) - REPEATS_WITHIN);
  const repeated = later.filter(
    (time) => countUpTo(times, time - WEEK + REPEATS_WITHIN) > countUpTo(times, time - WEEK - REPEATS_WITHIN),
  );
  return repeated.length >= share * later.length;
}

/**
 * The count of the last 24 hours, and of the busiest usual day. Up to a week of days that lead up to this
 * one and outdo all before them are not usual, or a surge would excuse itself on its second day.
 */
export function dailyCounts(times: number[], now: number): { today: number; busiest: number } | undefined {
  const [today = 0, ...earlier] = Array.from(
    { length: HISTORY / DAY },
    (_, back) => countUpTo(times, now - back * DAY) - countUpTo(times, now - (back + 1) * DAY),
  );
  if ((times[0] ?? now) > now - WEEK) return undefined;
  for (let unusual = 6; unusual >= 0; unusual--) {
    const usual = earlier.slice(unusual).filter(Boolean);
    const busiest = Math.max(...usual);
    if (usual.length >= 3 && earlier.slice(0, unusual).every((count) => count > busiest))
      return { today, busiest };
  }
  return undefined;
}

/** Durations differ by far where one is this many times the other, and this much more. */
const FAR = { times: 4, more: 10 * SECOND };

/** The usual duration, if the last three or more are all far shorter, or all far longer, than any before them. */
export function brokenDuration(durations: number[]): number | undefined {
  const isFar = (short: number, long: number): boolean =>
    long >= FAR.times * short && long >= short + FAR.more;
  const [shortestLeft, longestLeft] = [Math.min, Math.max].map((pick) =>
    extremesFromEach(durations, pick),
  ) as [number[], number[]];
  let [shortest, longest] = [Number.POSITIVE_INFINITY, 0];
  for (const [index, duration] of durations.slice(0, -3).entries()) {
    [shortest, longest] = [Math.min(shortest, duration), Math.max(longest, duration)];
    // What most runs now take has become usual.
    const usual = index + 1;
    if (usual < 5 || usual < durations.length / 3) continue;
    if (isFar(longestLeft[usual] as number, shortest) || isFar(longest, shortestLeft[usual] as number)) {
      return Float64Array.from(durations.slice(0, usual)).sort()[usual >> 1];
    }
  }
  return undefined;
}

/** For each place, the extreme of the values from there on. */
function extremesFromEach(values: number[], pick: (a: number, b: number) => number): number[] {
  const extremes = [...values];
  for (let index = values.length - 2; index >= 0; index--)
    extremes[index] = pick(values[index] as number, extremes[index + 1] as number);
  return extremes;
}
