import { countUpTo } from "../../src/common/collections";
import type { PlannedCheck } from "../../src/model/check";
import { foldName } from "../../src/text/unicode";
import { type Schedule, slots } from "../../src/time/cron";
import { HOUR, MINUTE, SECOND } from "../../src/time/duration";
import type { Zone } from "../../src/time/zone";
import { settingOf, tableOf } from "./settings";

/** A run may start this long before its slot. */
const EARLY = 5 * MINUTE;
/** So little early is on time, as by a clock that is a little fast. */
const PROMPT = 30 * SECOND;
const NEAR = 12 * HOUR;

interface Expectation {
  schedule: Schedule;
  grace: number;
  /** When the phase's runs started, in order. */
  starts: number[];
  zone: Zone;
  from: number;
  now: number;
}

/** Consecutive missed slots of one day. */
interface Streak {
  slot: number;
  missed: number;
  /** When the last one's grace ended. */
  until: number;
  /** How long after the first a run came that was on time for no slot. Negative for one before it. */
  near: number | undefined;
}

export function scheduleOf(
  checks: PlannedCheck[],
  phase: string,
): Pick<Expectation, "schedule" | "grace"> | undefined {
  const schedule = tableOf<Schedule>(checks, "missed-run", "phases").get(foldName(phase))?.value;
  return schedule && { schedule, grace: settingOf(checks, "missed-run", "grace") ?? 0 };
}

/** Nothing is expected of a slot before `expectedFrom`. */
export function missedStreaks(expectation: Expectation, expectedFrom: number): Streak[] {
  const { schedule, grace, zone, from, now } = expectation;
  // A streak is named after its first slot, which may be as early as the start of its day.
  const start = zone.startOf(zone.dayOf(Math.max(from, expectedFrom) - grace));
  const all = [...slots(schedule, zone, start - grace, now + EARLY)];
  const { met, spare } = match(all, expectation);
  const streaks: Streak[] = [];
  let streak: Streak | undefined;
  for (const instants of all) {
    const slot = Math.min(...instants);
    const until = Math.max(...instants) + grace;
    if (slot < start || slot < expectedFrom || until > now || met.has(instants)) {
      streak = undefined;
    } else if (streak && zone.dayOf(streak.slot) === zone.dayOf(slot)) {
      streak.missed++;
      streak.until = until;
    } else {
      streak = { slot, missed: 1, until, near: nearest(spare, slot) };
      streaks.push(streak);
    }
  }
  return streaks;
}

/** Each run meets one slot: the latest that it can be late for, or else the first that it can be early for. */
function match(all: number[][], { starts, grace }: Expectation): { met: Set<number[]>; spare: number[] } {
  const moments = all.flatMap((slot) => slot.map((time) => ({ time, slot }))).sort((a, b) => a.time - b.time);
  const times = moments.map(({ time }) => time);
  const between = (after: number, upTo: number): typeof moments =>
    moments.slice(countUpTo(times, after), countUpTo(times, upTo));
  const met = new Set<number[]>();
  const isOpen = ({ slot }: (typeof moments)[number]): boolean => !met.has(slot);
  const spare = starts.filter((start) => {
    const [late, early] = [
      between(start - grace - 1, start + PROMPT),
      between(start + PROMPT, start + EARLY),
    ];
    const moment = late.findLast(isOpen) ?? early.find(isOpen);
    if (moment) met.add(moment.slot);
    // A retry, or another account's run, was on time for its own slot and says nothing of the next.
    return late.length + early.length === 0 && start > Number(times[0]) - NEAR;
  });
  return { met, spare };
}

function nearest(starts: number[], slot: number): number | undefined {
  const after = countUpTo(starts, slot);
  const offsets = starts.slice(Math.max(0, after - 1), after + 1).map((start) => start - slot);
  return offsets.filter((offset) => Math.abs(offset) < NEAR).sort((a, b) => Math.abs(a) - Math.abs(b))[0];
}

/** The slot with the most runs. A slot's runs end where the next one's begin. */
export function crowdedSlot({
  schedule,
  grace,
  starts,
  zone,
  from,
  now,
}: Expectation): { slot: number; runs: number } | undefined {
  const times = [...slots(schedule, zone, from, now + EARLY)].flat().sort((a, b) => a - b);
  const counted = times.map((slot, index) => {
    const early = Math.min(EARLY, (slot - (times[index - 1] ?? 0)) / 2);
    const next = times[index + 1] ?? Number.POSITIVE_INFINITY;
    const end = Math.min(slot + grace, next - Math.min(EARLY, (next - slot) / 2) - 1);
    return { slot, runs: countUpTo(starts, end) - countUpTo(starts, slot - early - 1) };
  });
  return counted.sort((a, b) => b.runs - a.runs)[0];
}

/** Whether the phase has a listed schedule, and that has asked for no run since the one at `last`. */
export function isBetweenSlots(
  checks: PlannedCheck[],
  phase: string | undefined,
  zone: Zone,
  last: number,
  now: number,
): boolean {
  const expected = phase === undefined ? undefined : scheduleOf(checks, phase);
  return Boolean(
    expected && slots(expected.schedule, zone, last + EARLY + 1, now - expected.grace).next().done,
  );
}
