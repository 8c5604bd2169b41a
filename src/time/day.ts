import { compareText } from "../common/collections";
import { DAY } from "./duration";

/** A calendar day, as YYYY-MM-DD. Days sort as text. */
export type Day = string;

let lastWritten = { instant: Number.NaN, text: "" };

/** A run's findings mostly share one time, so the last one is kept. */
export function iso(instant: number): string {
  if (instant !== lastWritten.instant) lastWritten = { instant, text: new Date(instant).toISOString() };
  return lastWritten.text;
}

export function utcDay(instant: number): Day {
  return iso(instant).slice(0, 10);
}

export function utcMidnight(day: Day): number {
  return Date.parse(`${day}T00:00:00Z`);
}

export function addDays(day: Day, days: number): Day {
  return utcDay(utcMidnight(day) + days * DAY);
}

/** The round trip catches February 30, which Date.parse takes for March 2. */
export function isDay(text: string): boolean {
  return /^[1-9]\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(utcMidnight(text)) && addDays(text, 0) === text;
}

export function earlierDay(a: Day, b: Day): Day {
  return compareText(a, b) < 0 ? a : b;
}

export function laterDay(a: Day, b: Day): Day {
  return earlierDay(a, b) === a ? b : a;
}
