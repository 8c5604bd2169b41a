import { groupBy } from "../common/collections";
import type { Session } from "../source/session";
import { readText, readTime } from "../source/values";
import { foldName } from "../text/unicode";
import { DAY, MINUTE, SECOND } from "../time/duration";
import type { Zone } from "../time/zone";
import { rowsOf, SAMPLE } from "./evidence";

/** Starts within the same five minutes of the clock belong to one slot. */
const SLOT = 5;
const FEWEST_DAYS = 4;
/** The share of days that must meet a slot, and of starts that must fall in one. */
const MOST = 0.8;
/** A name that is fit to write down, unlike a URL or a token. */
const PHASE_NAME = /^(?!.*[a-z\d]{24})[\p{L}\p{N} _.:-]{1,60}$/iu;

/** A cron expression in `zone` for each phase whose latest runs keep a plain schedule. */
export async function suggestPhases(
  session: Session,
  runs: string,
  stored: Zone,
  zone: Zone,
): Promise<[phase: string, cron: string][]> {
  const view = await session.select("supervise_trial", runs);
  const latest = `SELECT phase, started_at FROM ${view.sql} WHERE started_at IS NOT NULL ORDER BY started_at DESC`;
  const starts = (await rowsOf(session, `${latest} LIMIT ${4 * SAMPLE}`)).flatMap(
    ([name = null, raw = null]) => {
      const [phase, time] = [readText(name), readTime(raw, stored)];
      return phase && PHASE_NAME.test(phase) && time
        ? { phase: foldName(phase), wall: zone.wallTime(time) }
        : [];
    },
  );
  return [...groupBy(starts, ({ phase }) => phase)].flatMap(([phase, own]) => {
    const cron = cronOf(own.map(({ wall }) => wall));
    return cron ? [[phase, cron]] : [];
  });
}

export function cronOf(wallTimes: number[]): string | undefined {
  // A run may start a moment early.
  const starts = wallTimes
    .map((time) => time + 5 * SECOND)
    .map((time) => ({ day: Math.floor(time / DAY), minute: Math.floor((time % DAY) / MINUTE) }));
  const days = distinct(starts.map(({ day }) => day));
  const [first = 0, last = 0] = [days[0], days.at(-1)];
  const weekdays = last - first < 13 ? range(7) : distinct(days.map(weekdayOf));
  const due = range(last - first + 1).filter((day) => weekdays.includes(weekdayOf(first + day))).length;
  // The history may begin and end in the middle of a day.
  const slots = [...groupBy(starts, ({ minute }) => Math.floor(minute / SLOT)).values()].filter(
    (slot) => distinct(slot.map(({ day }) => day)).length >= Math.max(MOST * (due - 1), FEWEST_DAYS - 1),
  );
  const met = slots.flat().map(({ minute }) => minute);
  if (days.length < FEWEST_DAYS || met.length < MOST * starts.length) return undefined;
  const hours = distinct(met.map((minute) => Math.floor(minute / 60)));
  const pastTheHour = distinct(met.map((minute) => minute % 60));
  const minutes = [...groupBy(pastTheHour, (minute) => Math.floor(minute / SLOT)).values()].map((slot) =>
    Math.min(...slot),
  );
  // One expression cannot say 09:00 and 17:30.
  if (hours.length * minutes.length !== slots.length) return undefined;
  return `${fieldOf(minutes, 60)} ${fieldOf(hours, 24)} * * ${fieldOf(weekdays, 7)}`;
}

function fieldOf(values: number[], size: number): string {
  const [first = 0, step] = [values[0], size / values.length];
  if (step === 1) return "*";
  if (values.length < 3) return values.join(",");
  if (values.every((value, index) => value === index * step)) return `*/${step}`;
  return values.every((value, index) => value === first + index)
    ? `${first}-${values.at(-1)}`
    : values.join(",");
}

function weekdayOf(day: number): number {
  return new Date(day * DAY).getUTCDay();
}

function distinct(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
