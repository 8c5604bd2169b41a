import fc from "fast-check";
import { expect, test } from "vitest";
import { formatDuration, parseDuration } from "../../src/time/duration";

test.each([
  ["90s", 90],
  ["2m", 120],
  ["1h30m", 5400],
  [" 1.5 Hours ", 5400],
  ["7d", 604_800],
  ["0s", 0],
  ["250ms", 0.25],
])("reads %j", (text, seconds) => {
  expect(parseDuration(text)).toBe(seconds * 1000);
});

test.each(
  ["", "120", "-2m", "2M", "1mo", "2m30", "1e3s", "m", "1,5h", "99999999d", "1s".repeat(1e6)].map((text) => [
    text.slice(0, 12),
    text,
  ]),
)("refuses %j", (_name, text) => {
  expect(parseDuration(text)).toBeUndefined();
});

test("what is formatted reads back", () => {
  fc.assert(fc.property(fc.nat(2 ** 40), (duration) => parseDuration(formatDuration(duration)) === duration));
});

test("any text is refused, or is the sum of its parts", () => {
  const units = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."0123.- smhd"), maxLength: 7 }), (text) => {
      const read = parseDuration(text);
      if (read === undefined) return;
      expect(text).toMatch(/^( *\d+(\.\d+)? *(ms|[smhd]))+ *$/);
      expect(read).toBe(
        Math.round(
          [...text.matchAll(/([\d.]+) *(ms|[smhd])/g)].reduce(
            (sum, [, amount, unit]) => sum + amount * units[unit],
            0,
          ),
        ),
      );
    }),
    { numRuns: 5000 },
  );
});
