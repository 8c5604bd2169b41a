import { existsSync, realpathSync } from "node:fs";
import { memoize } from "../common/collections";
import { type Day, iso, utcDay, utcMidnight } from "./day";
import { DAY, HOUR, MINUTE, SECOND } from "./duration";

const LOCAL_TIME = "/etc/localtime";

/** A time zone. An instant is in epoch milliseconds; a wall time is a clock's reading, counted as if in UTC. */
export class Zone {
  readonly #lookUp: (instant: number) => number;
  readonly #offsetOnDay = memoize((dayNumber: number) => this.#lookUp(dayNumber * DAY));
  readonly #name: string | undefined;

  constructor(name: string | undefined, offsetAt: (instant: number) => number) {
    this.#name = name;
    this.#lookUp = offsetAt;
  }

  get name(): string {
    return this.#name ?? systemZoneName();
  }

  offsetAt(instant: number): number {
    const dayNumber = Math.floor(instant / DAY);
    const offset = this.#offsetOnDay(dayNumber);
    return offset === this.#offsetOnDay(dayNumber + 1) ? offset : this.#lookUp(instant);
  }

  wallTime(instant: number): number {
    return instant + this.offsetAt(instant);
  }

  /** When clocks show this time: once as a rule, twice in a repeated hour, and never in a skipped one. */
  instantsOf(wallTime: number): number[] {
    const before = wallTime - this.offsetAt(wallTime - DAY);
    const after = wallTime - this.offsetAt(wallTime + DAY);
    return before === after ? [before] : [before, after].filter((at) => this.wallTime(at) === wallTime);
  }

  dayOf(instant: number): Day {
    return utcDay(this.wallTime(instant));
  }

  startOf(day: Day): number {
    const midnight = utcMidnight(day);
    return this.instantsOf(midnight)[0] ?? midnight - this.offsetAt(midnight - DAY);
  }

  /** "2026-09-18 09:00" */
  format(instant: number): string {
    return iso(this.wallTime(instant)).slice(0, 16).replace("T", " ");
  }
}

/** All that it takes to read a time with no zone. */
export type WallClock = Pick<Zone, "instantsOf">;

export const UTC = new Zone("UTC", () => 0);

export function systemZone(): Zone {
  return new Zone(undefined, localOffset);
}

/** The zone that schedulers keep: the system's, whatever TZ says in this shell. Only for the CLI. */
export function machineZone(): Zone {
  return new Zone("the machine's zone", (instant) => offsetUnderTz(undefined, instant));
}

let mayBorrowTz = false;

/**
 * Intl takes half as long to start as Node itself. A short-lived command that owns its process can ask
 * Date instead, under a borrowed TZ. The library leaves its host's environment alone.
 */
export function allowBorrowingTz(): void {
  mayBorrowTz = true;
}

/** The zone with this IANA name, if there is one. */
export const namedZone: (name: string) => Zone | undefined = memoize((name) => {
  if (/^(?:Etc\/)?UTC$/i.test(name)) return UTC;
  // Intl would take BST for Bangladesh, and EST for a zone with no summer time.
  if (/^(?!GMT|[CEMW]ET)[a-z]{3}$/i.test(name)) return undefined;
  if (mayBorrowTz && Intl.supportedValuesOf("timeZone").includes(name)) {
    return new Zone(name, (instant) => offsetUnderTz(name, instant));
  }
  try {
    const format = new Intl.DateTimeFormat("en-US", { timeZone: name, timeZoneName: "longOffset" });
    return new Zone(properCase(name, format.resolvedOptions().timeZone), (instant) =>
      readOffset(format.format(instant)),
    );
  } catch {
    return undefined;
  }
});

/** Intl would turn Asia/Kolkata into Asia/Calcutta, which many systems no longer know. */
function properCase(given: string, resolved: string): string {
  if (given.toLowerCase() === resolved.toLowerCase()) return resolved;
  const isOneCase = given === given.toLowerCase() || given === given.toUpperCase();
  const hasRegion = /^[a-z]{4,}\//i.test(given);
  return isOneCase && hasRegion
    ? given.toLowerCase().replace(/(?<![a-z])[a-z]/g, (first) => first.toUpperCase())
    : given;
}

/** As the system spells it, for the same reason. */
function systemZoneName(): string {
  const resolved = new Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
  const setting = process.env.TZ ?? (existsSync(LOCAL_TIME) ? realpathSync(LOCAL_TIME) : "");
  const spelled = namedZone(setting.replace(/^.*zoneinfo[^/]*\/|^:/, ""));
  return spelled?.offsetAt(Date.now()) === localOffset(Date.now()) ? spelled.name : resolved;
}

function localOffset(instant: number): number {
  return Math.round(-new Date(instant).getTimezoneOffset() * MINUTE);
}

function offsetUnderTz(name: string | undefined, instant: number): number {
  const { TZ } = process.env;
  setTz(name);
  const offset = localOffset(instant);
  setTz(TZ);
  return offset;
}

function setTz(name: string | undefined): void {
  if (name === undefined) delete process.env.TZ;
  else process.env.TZ = name;
}

function readOffset(formatted: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT([+-])(\d\d):(\d\d)(?::(\d\d))?/.exec(formatted) ?? [];
  const offset = Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND;
  return sign === "-" ? -offset : offset;
}
