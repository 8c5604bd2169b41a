import type { Zone } from "./zone";

export interface Schedule {
  expression: string;
  /** The first wall time after the given one that the expression names. */
  next(wallTime: number): number | undefined;
}

/** Throws for an expression that is malformed or never comes due. */
export function parseCron(text: string): Schedule {
  const expression = text.trim().replace(/\s+/g, " ");
  // croner would take text with a colon for a single date.
  if (!/^@\w+$|^[^\s:]+( [^\s:]+){4}$/.test(expression)) throw new Error("it needs five fields");
  // Required here, so that a run with no phases does not load it.
  const { Cron }: typeof import("croner") = require("croner");
  // As in cron itself, either day field will do, unless one begins with "*", as "*/2" does.
  const domAndDow = /^\S+ \S+ \*| \*\S*$/.test(expression);
  // croner counts wall time only, so that clock changes are settled in one place, by Zone.
  const cron = new Cron(expression, { utcOffset: 0, mode: "5-part", domAndDow });
  const next = (wallTime: number): number | undefined => cron.nextRun(new Date(wallTime))?.getTime();
  if (next(0) === undefined) throw new Error("that day never comes");
  return { expression, next };
}

/** Each slot from `from` to `to`, as its instants: two where a clock change repeats it. Skipped ones are left out. */
export function* slots(schedule: Schedule, zone: Zone, from: number, to: number): Generator<number[]> {
  for (let wall = schedule.next(zone.wallTime(from) - 1); wall !== undefined; wall = schedule.next(wall)) {
    const instants = zone.instantsOf(wall);
    if (instants[0] === undefined) continue;
    if (instants[0] > to) return;
    yield instants;
  }
}
