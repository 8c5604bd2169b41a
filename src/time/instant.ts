import { memoize } from "../common/collections";
import { isDay, utcMidnight } from "./day";
import { DAY, HOUR, MINUTE, SECOND } from "./duration";
import type { WallClock } from "./zone";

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

// A TEXT column stores a large REAL with an exponent.
const DIGITS = /^(?:\d{7,19}(?:\.\d{1,20})?|\d\.\d{1,20}e\+1\d)$/;
// Go follows the offset with the zone's abbreviation and a monotonic clock reading.
const ZONE_SUFFIX =
  /^ ?(?:z|utc|gmt|(?:utc|gmt)?([+-])(0\d|1[0-5])(?::?([0-5]\d)(?: (?:[a-z]{2,5}|[+-]\d{2,4}))?(?: m=[+-][\d.]+)?)?)$/i;

/** Epoch milliseconds for a time in any form that writers store; undefined where reading would be guessing. */
export function parseInstant(value: string | number, zone: WallClock): number | undefined {
  if (typeof value === "number") return fromNumber(value);
  const text = value.trim();
  if (text[4] === "-") return fromDateAndTime(text, zone);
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
function fromDateAndTime(text: string, zone: WallClock): number | undefined {
  const divider = text[10];
  if (text[7] !== "-" || text[13] !== ":" || (divider !== "T" && divider !== " " && divider !== "t"))
    return undefined;
  const hasSeconds = text[16] === ":";
  const date =
    ((twoDigitsAt(text, 0) * 100 + twoDigitsAt(text, 2)) * 100 + twoDigitsAt(text, 5)) * 100 +
    twoDigitsAt(text, 8);
  const hours = twoDigitsAt(text, 11);
  const minutes = twoDigitsAt(text, 14);
  const seconds = hasSeconds ? twoDigitsAt(text, 17) : 0;
  const midnight = date > 0 && hours < 24 && minutes < 60 && seconds < 60 ? midnightOf(date) : null;
  if (midnight === null) return undefined;

  let end = hasSeconds ? 19 : 16;
  let wallTime = midnight + hours * HOUR + minutes * MINUTE + seconds * SECOND;
  if (hasSeconds && (text[end] === "." || text[end] === ",") && digitAt(text, end + 1) >= 0) {
    for (let worth = 100; digitAt(text, ++end) >= 0; worth = (worth / 10) | 0)
      wallTime += digitAt(text, end) * worth;
  }
  if (end === text.length) return zone.instantsOf(wallTime)[0];
  const offset = end === text.length - 1 && text[end] === "Z" ? 0 : offsetOf(text.slice(end));
  return offset === undefined ? undefined : wallTime - offset;
}

/** For YYYYMMDD. Null for a date that does not exist, and in 0001 and 1970, languages' stand-ins for "no time". */
const midnightOf = memoize((date: number): number | null => {
  const day = String(date).replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  return isDay(day) && day > "1971" ? utcMidnight(day) : null;
});

function offsetOf(suffix: string): number | undefined {
  const match = ZONE_SUFFIX.exec(suffix);
  if (!match) return undefined;
  const offset = Number(match[2] ?? 0) * HOUR + Number(match[3] ?? 0) * MINUTE;
  return match[1] === "-" ? -offset : offset;
}

/** Negative for anything else. */
function digitAt(text: string, index: number): number {
  const value = index < text.length ? text.charCodeAt(index) - 48 : -1;
  return value <= 9 ? value : -1;
}

/** NaN for anything else. */
function twoDigitsAt(text: string, index: number): number {
  const tens = text.charCodeAt(index) - 48;
  const ones = text.charCodeAt(index + 1) - 48;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : Number.NaN;
}
