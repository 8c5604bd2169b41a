import fc from "fast-check";
import { expect, test } from "vitest";
import { at, workspace } from "../support/workspace";

const DAY = 86_400_000;
const NOW = Date.parse(at("12:00"));
const FROM = Date.parse(at("17 00:00"));
const WRITERS = [
  (time) => new Date(time).toISOString(),
  (time) => time,
  (time) => time / 1000,
  (time) => new Date(time).toISOString().slice(0, 19).replace("T", " "),
];

// Times cluster on a six-hour grid, so that ties, exact floors and exact days all come up.
const history = fc.array(
  fc.record({
    slot: fc.integer({ min: -1, max: 14 }),
    offset: fc.constantFrom(0, 1, 59, 60, 119, 120, 121, 240),
    account: fc.constantFrom("a", "A ", null),
    kind: fc.constantFrom("comment", "follow"),
    target: fc.constantFrom("p", "q", null),
    writer: fc.constantFrom(...WRITERS),
  }),
  { maxLength: 80, size: "max" },
);

const isBefore = (a, b) => (a.time - b.time || a.id - b.id) < 0;

function bruteForce(rows) {
  const found = [];
  const lane = ({ account, kind }) => `${account?.trim().toLowerCase()} ${kind}`;
  for (const row of rows.filter(({ time }) => time >= FROM && time <= NOW)) {
    const earlier = rows.filter((other) => lane(other) === lane(row) && isBefore(other, row));
    const within = (span) => earlier.filter(({ time }) => row.time - time < span);
    if (within(row.kind === "follow" ? 60_000 : 120_000).length > 0)
      found.push(`pacing engagement/${row.id}`);
    if (
      row.target &&
      within(row.kind === "follow" ? 30 * DAY : DAY).some(({ target }) => target === row.target)
    )
      found.push(`duplicate engagement/${row.id}`);
    const overBefore = (other) =>
      rows.filter((one) => lane(one) === lane(row) && isBefore(one, other) && other.time - one.time < DAY)
        .length >= 3;
    const isFirstOfDay = !earlier.some(
      (other) => Math.floor(other.time / DAY) === Math.floor(row.time / DAY) && overBefore(other),
    );
    if (within(DAY).length === 3 || (overBefore(row) && isFirstOfDay))
      found.push(`daily-cap engagement/${row.id}`);
  }
  return found.sort();
}

test("pacing, duplicate and daily-cap agree with comparing all pairs", async () => {
  const w = workspace({
    config:
      '[checks.pacing]\nfloors = { "linkedin.follow" = "1m" }\n[checks.daily-cap]\ncaps = { linkedin = 3 }',
  });
  w.sql(
    "DROP TABLE engagements; CREATE TABLE engagements (id, platform, account, kind, target, created_at); CREATE INDEX t ON engagements (created_at)",
  );
  const checksSeen = new Set();
  await fc.assert(
    fc.asyncProperty(history, async (drawn) => {
      const rows = drawn.map((row, index) => ({
        ...row,
        id: index + 1,
        time: NOW - (row.slot * DAY) / 4 + row.offset * 1000,
      }));
      w.sql("DELETE FROM engagements");
      w.insert(
        "engagements",
        rows.map(({ id, account, kind, target, time, writer }) => ({
          id,
          account,
          kind,
          target,
          created_at: writer(time),
        })),
      );
      const { findings } = await w.run("12:00", {
        dry_run: true,
        check: ["pacing", "duplicate", "daily-cap"],
      });
      for (const { check } of findings) checksSeen.add(check);
      expect(findings.map(({ check, target }) => `${check} ${target}`).sort()).toEqual(bruteForce(rows));
    }),
  );
  expect(checksSeen.size).toBe(3);
});
