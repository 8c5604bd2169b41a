import {
  millisecondsInDay,
  millisecondsInHour,
  millisecondsInMinute,
  millisecondsInSecond,
  millisecondsInWeek,
} from "date-fns/constants";

export const SECOND = millisecondsInSecond;
export const MINUTE = millisecondsInMinute;
export const HOUR = millisecondsInHour;
export const DAY = millisecondsInDay;
export const WEEK = millisecondsInWeek;

const LONGEST = 36_500 * DAY;
const UNITS: [RegExp, number][] = [
  [/^ms$/i, 1],
  [/^(?:s|secs?|seconds?)$/i, SECOND],
  // A capital M alone could be months.
  [/^m$/, MINUTE],
  [/^(?:mins?|minutes?)$/i, MINUTE],
  [/^(?:h|hrs?|hours?)$/i, HOUR],
  [/^(?:d|days?)$/i, DAY],
  [/^(?:w|weeks?)$/i, WEEK],
];

/** Milliseconds for "90s", "1h30m" or "2 days"; undefined for anything else, a bare number included. */
export function parseDuration(text: string): number | undefined {
  let rest = text.trim();
  if (rest === "" || rest.length > 100) return undefined;
  let total = 0;
  while (rest !== "") {
    const [whole = "", amount, name = ""] = /^(\d+(?:\.\d+)?)\s*([a-z]+)\s*/i.exec(rest) ?? [];
    const unit = UNITS.find(([pattern]) => pattern.test(name));
    if (!unit) return undefined;
    total += Number(amount) * unit[1];
    rest = rest.slice(whole.length);
  }
  return total <= LONGEST ? Math.round(total) : undefined;
}

/** Exact, and in the form that parseDuration reads: "2m", "1h30m", "90s". */
export function formatDuration(duration: number): string {
  if (duration < 2 * MINUTE && duration !== MINUTE) return `${duration / SECOND}s`;
  const parts = {
    d: Math.floor(duration / DAY),
    h: Math.floor((duration % DAY) / HOUR),
    m: Math.floor((duration % HOUR) / MINUTE),
    s: (duration % MINUTE) / SECOND,
  };
  return Object.entries(parts)
    .map(([unit, amount]) => (amount > 0 ? `${amount}${unit}` : ""))
    .join("");
}

/** To the minute, or to the second if it is shorter than two: "13h30m". */
export function roundedDuration(duration: number): string {
  const unit = duration < 2 * MINUTE ? SECOND : MINUTE;
  return formatDuration(Math.round(duration / unit) * unit);
}

/** In one unit, for what is only roughly known: "3d", "5h", "95s". */
export function roughDuration(duration: number): string {
  const unit =
    [DAY, HOUR, MINUTE, SECOND].find((size) => duration >= (size === SECOND ? size : 2 * size)) ?? 1;
  return formatDuration(Math.round(duration / unit) * unit);
}
