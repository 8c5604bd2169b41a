import fc from "fast-check";
import { expect, test } from "vitest";
import { parseInstant } from "../../src/time/instant";
import { namedZone, UTC } from "../../src/time/zone";

const WHOLE = Date.parse("2026-09-18T16:00:05Z");
const newYork = namedZone("America/New_York");

test.each([
  ["2026-09-18T16:00:05.123Z", 123],
  [1789747205123, 123],
  [1789747205, 0],
  [1789747205.123, 123],
  ["1789747205123.0", 123],
  ["1789747205123456", 123],
  ["1.789747205123e+15", 123],
  ["1789747205123000000", 123],
  [2461302.166726, 126],
  ["2026-09-18T16:00:05.123+00:00", 123],
  ["2026-09-18 16:00:05", 0],
  ["2026-09-18 16:00:05.123000", 123],
  ["2026-09-18 16:00:05.123 +00:00", 123],
  ["2026-09-18 12:00:05.123456789-04:00", 123],
  ["2026-09-18T16:00:05+0000", 0],
  ["2026-09-18 18:00:05+02", 0],
  ["2026-09-18 12:00:05.123 -0400 EDT m=+245.85", 123],
  ["2026-09-18 21:45:05 +0545 +0545", 0],
  ["2026-09-18 16:00", -5000],
  [" 2026-09-18 16:00:05 UTC\n", 0],
  ["2026-09-18t16:00:05,5z", 500],
])("reads %j", (value, milliseconds) => {
  expect(parseInstant(value, UTC)).toBe(WHOLE + milliseconds);
});

test.each([
  ...[
    "03/04/2026",
    "2026-02-30 10:00",
    "2026-02-29T10:00Z",
    "2026-09-18",
    "2026-13-01 00:00",
    "2026-09-18 24:00",
    "2026-09-18 16:60",
  ],
  ...[
    "2026-09-18 16:00:5",
    "2026-09-18 16:00:05.",
    "2026-09-18T16:00:05+garbage",
    "2026-09-18 16:00 EST",
    "2026-09-18 04:00 PM",
    "2026-09-18 16:00+25:00",
  ],
  ...[
    "0001-01-01 00:00:00+00:00",
    "20260918",
    "20260918160005",
    "1.7e9",
    "soon",
    "",
    0,
    -1,
    946684799,
    4102444800,
    Number.NaN,
  ],
])("does not guess at %j", (value) => {
  expect(parseInstant(value, UTC)).toBeUndefined();
});

test("a zoneless time is in the given zone: the first of a repeated hour, and none in a skipped one", () => {
  expect(parseInstant("2026-09-18 12:00:05", newYork)).toBe(WHOLE);
  expect(parseInstant("2026-11-01 01:30", newYork)).toBe(Date.parse("2026-11-01T05:30Z"));
  expect(parseInstant("2026-03-08 02:30", newYork)).toBeUndefined();
});

const instants = fc.integer({ min: Date.UTC(2000, 0, 1), max: Date.UTC(2100, 0, 1) - 1 });

test("every form of one instant reads as that instant", () => {
  fc.assert(
    fc.property(instants, fc.integer({ min: -48, max: 56 }), (time, quarters) => {
      const offset = `${quarters < 0 ? "-" : "+"}${new Date(Math.abs(quarters) * 900_000).toISOString().slice(11, 16)}`;
      const local = new Date(time + quarters * 900_000).toISOString().replace("Z", offset);
      for (const form of [
        local,
        time,
        `${time}`,
        time / 1000,
        time * 1000,
        `${time}000000`,
        time / 86_400_000 + 2440587.5,
      ]) {
        expect(parseInstant(form, UTC), `${form}`).toBe(time);
      }
    }),
  );
});

test("a damaged time is refused, or means what it then says", () => {
  const damage = fc.tuple(
    fc.nat(28),
    fc.nat(2),
    fc.string({ unit: fc.constantFrom(..."0123456789-:T .Z+x/٣"), maxLength: 2 }),
  );
  fc.assert(
    fc.property(instants, damage, (time, [start, cut, insert]) => {
      const clean = new Date(time).toISOString().replace("Z", "+02:00");
      const text = clean.slice(0, start) + insert + clean.slice(start + cut);
      const read = parseInstant(text, UTC);
      if (read === undefined) return;
      const [, date, clock, fraction = "", sign = "+", hours = 0, minutes = 0] =
        /^\s*(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:\.(\d+))? ?(?:Z|([+-])(\d\d):?(\d\d)?)?\s*$/.exec(
          text,
        );
      const wall = new Date(
        read + Number(`${sign}1`) * (hours * 60 + Number(minutes)) * 60_000,
      ).toISOString();
      expect(wall).toBe(`${date}T${clock.padEnd(8, ":00")}.${fraction.padEnd(3, "0").slice(0, 3)}Z`);
    }),
    { numRuns: 5000 },
  );
});
