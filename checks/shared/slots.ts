import { type Schedule, slots } from "../../src/time/cron";
import { MINUTE } from "../../src/time/duration";
import type { Zone } from "../../src/time/zone";

/** A run may start this long before its slot. */
const EARLY = 5 * MINUTE;

interface Expectation {
  schedule: Schedule;
  /** When the phase's runs started, in order. */
  starts: number[];
  grace: number;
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
}

export function missedStreaks({ schedule, starts, grace, zone, from, now }: Expectation): Streak[] {
  const met = (slot: number): boolean => firstFrom(starts, slot - EARLY) <= slot + grace;
  const streaks: Streak[] = [];
  let streak: Streak | undefined;
  for (const instants of slots(schedule, zone, zone.startOf(zone.dayOf(from - grace)), now - grace)) {
    const slot = Math.min(...instants);
    const graceEnd = Math.max(...instants) + grace;
    if (graceEnd > now || instants.some(met)) {
      streak = undefined;
    } else if (streak && zone.dayOf(streak.slot) === zone.dayOf(slot)) {
      streak.missed++;
      streak.until = graceEnd;
    } else {
      streak = { slot, missed: 1, until: graceEnd };
      streaks.push(streak);
    }
  }
  return streaks;
}

/** The first of the sorted times that is at or after `time`. */
function firstFrom(times: number[], time: number): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((times[middle] as number) < time) low = middle + 1;
    else high = middle;
  }
  return times[low] ?? Number.POSITIVE_INFINITY;
}
