import { DAY, HOUR, MINUTE, SECOND } from "./duration";
import type { Zone } from "./zone";

/** A number is a time only within these years, where the scales below cannot be confused. */
export const EARLIEST = Date.UTC(2000, 0, 1);
export const LATEST = Date.UTC(2100, 0, 1);

const JULIAN_EPOCH = 2_440_587.5;

/** Julian days, then epoch seconds, milliseconds, microseconds and nanoseconds: smallest numbers first. */
export const SCALES: { toInstant(value: number): number; fromInstant(instant: number): number }[] = [
  {
    toInstant: (days) => Math.round((days - JULIAN_EPOCH) * DAY),
    fromInstant: (at) => at / DAY + JULIAN_EPOCH,
  },
  ...[1e6, 1e3, 1, 1e-3].map((microseconds) => ({
    // Rounding to microseconds first removes the error of a float.
    toInstant: (value: number) => Math.floor(Math.round(value * microseconds) / 1000),
    fromInstant: (instant: number) => (instant * 1000) / microseconds,
  })),
];

const DATE_AND_TIME = /^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d/;
const DIGITS = /^\d{7,19}(?:\.\d{1,20})?$/;
// Go follows the offset with the zone's abbreviation and a monotonic clock reading.
const ZONE_SUFFIX =
  /^ ?(?:z|utc|gmt|(?:utc|gmt)?([+-])(0\d|1[0-5])(?::?([0-5]\d))?(?: (?:[a-z]{2,5}|[+-]\d{2,4}))?(?: m=[+-][\d.]+)?)$/i;
const DAYS_IN_MONTH = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** Epoch milliseconds for a time in any form that writers store; undefined where reading would be guessing. */
export function parseInstant(value: string | number, zone: Zone): number | undefined {
  if (typeof value === "number") return fromNumber(value);
  const text = value.trim();
  if (DATE_AND_TIME.test(text)) return fromDateAndTime(text, zone);
  return DIGITS.test(text) ? fromNumber(Number(text)) : undefined;
}

function fromNumber(value: number): number | undefined {
  for (const scale of SCALES) {
    const instant = scale.toInstant(value);
    if (instant >= EARLIEST && instant < LATEST) return instant;
  }
  return undefined;
}

// Fields are read by position: capture groups would double the time of a million-row audit.
function fromDateAndTime(text: string, zone: Zone): number | undefined {
  const midnight = dateAt(text);
  const hour = twoDigits(text, 11);
  const minute = twoDigits(text, 14);
  let second = 0;
  let millisecond = 0;
  let end = 16;
  if (text[end] === ":") {
    second = twoDigits(text, 17);
    end = 19;
    if ((text[end] === "." || text[end] === ",") && digit(text, end + 1) >= 0) {
      for (let worth = 100; digit(text, ++end) >= 0; worth = Math.floor(worth / 10)) {
        millisecond += digit(text, end) * worth;
      }
    }
  }
  if (!(midnight >= 0 && hour < 24 && minute < 60 && second < 60)) return undefined;
  const wallTime = midnight + hour * HOUR + minute * MINUTE + second * SECOND + millisecond;
  if (end === text.length) return zone.instantsOf(wallTime)[0];
  const offset = offsetOf(text.slice(end));
  return offset === undefined ? undefined : wallTime - offset;
}

/** NaN for a date that does not exist, and for 0001 and 1970, which are languages' stand-ins for "no time". */
function dateAt(text: string): number {
  const year = twoDigits(text, 0) * 100 + twoDigits(text, 2);
  const month = twoDigits(text, 5);
  const day = twoDigits(text, 8);
  const leapDay = month === 2 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 1 : 0;
  const exists = year > 1970 && day >= 1 && day <= (DAYS_IN_MONTH[month - 1] ?? 0) + leapDay;
  return exists ? Date.UTC(year, month - 1, day) : Number.NaN;
}

function offsetOf(suffix: string): number | undefined {
  if (suffix === "Z") return 0;
  const match = ZONE_SUFFIX.exec(suffix);
  if (!match) return undefined;
  const offset = Number(match[2] ?? 0) * HOUR + Number(match[3] ?? 0) * MINUTE;
  return match[1] === "-" ? -offset : offset;
}

function digit(text: string, index: number): number {
  const value = text.charCodeAt(index) - 48;
  return value >= 0 && value <= 9 ? value : Number.NaN;
}

function twoDigits(text: string, index: number): number {
  return digit(text, index) * 10 + digit(text, index + 1);
}
