import fc from "fast-check";
import { expect, test } from "vitest";
import { namedZone } from "../../src/time/zone";
import { workspace } from "../support/workspace";

const ZONES = [
  "America/New_York",
  "Australia/Lord_Howe",
  "America/Santiago",
  "Asia/Kathmandu",
  "Pacific/Kiritimati",
];

test("an instant is among those of its wall time, and within its day", () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...ZONES),
      fc.integer({ min: Date.UTC(2026, 0), max: Date.UTC(2027, 0) }),
      (name, time) => {
        const zone = namedZone(name);
        expect(zone.format(time)).toBe(new Date(time).toLocaleString("sv", { timeZone: name }).slice(0, 16));
        expect(zone.instantsOf(zone.wallTime(time))).toContain(time);
        const start = zone.startOf(zone.dayOf(time));
        expect([zone.dayOf(start), zone.dayOf(start - 1) < zone.dayOf(time)]).toEqual([
          zone.dayOf(time),
          true,
        ]);
      },
    ),
  );
});

test("a day whose midnight is skipped starts at one", () => {
  expect(namedZone("America/Santiago").startOf("2026-09-06")).toBe(Date.parse("2026-09-06T04:00Z"));
});

test.each(ZONES)("the command and the library agree on %s, whatever the host's zone", async (timezone) => {
  const w = workspace({
    timezone,
    config: '[source]\ntimezone = "America/New_York"',
    runs: ["2026-04-04 11:15", "2026-09-06 00:30", "2026-11-01 01:30"].map((started_at) => ({
      started_at,
      status: "failed",
    })),
  });
  const now = "2026-11-01 23:59";
  const { at, day, findings } = await w.run("12:00", { now, since: "all", dry_run: true });
  expect(w.json(["--now", now, "--since", "all"], { env: { TZ: "Asia/Tokyo" } })).toMatchObject({
    at,
    day,
    findings,
  });
  expect(day).toBe("2026-11-01");
});

test("zoneless times in the repeated hour raise no false alarm, and the report says what was not judged", async () => {
  const times = ["00:00", "01:00", "01:00", "02:00", "03:00", "03:00"].map((clock) => `2026-11-01 ${clock}`);
  const w = workspace({
    config: '[source]\ntimezone = "America/New_York"',
    runs: times.map((started_at) => ({ started_at })),
    engagements: [...times, "2026-11-01 01:00:30-04:00"].map((created_at) => ({ created_at })),
  });
  const { findings, notes } = await w.run("12:00", { now: "2026-11-01 12:00", dry_run: true });
  expect(findings.map(({ check, target }) => `${check} ${target}`).sort()).toEqual([
    "overlapping-runs run/6",
    "pacing engagement/6",
    "pacing engagement/7",
  ]);
  expect(notes.join("\n")).toMatch(/pacing could not judge engagement\/3: .*clocks repeat/);
  expect(notes.join("\n")).toContain("overlapping-runs could not judge run/3:");
});
