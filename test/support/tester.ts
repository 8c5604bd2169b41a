import { describe, expect, test } from "vitest";
import { LINT_SERIES } from "../../src/config/suites";
import { at, workspace } from "./workspace";

/**
 * The one tester for checks. A case is rows, with optional `settings` (TOML), `now`, `since`, `timezone` and `prepare`.
 * Those under `passes` are near misses. Those under `finds` list, in `want`, each target or part of each finding.
 */
export function testCheck(check, { passes, finds }) {
  async function findingsOf({ settings = "", now = at("12:00"), since, prepare, want: _want, ...rows }) {
    const w = workspace({ ...rows, config: `[checks.${check}]\n${settings}` });
    await prepare?.(w);
    const run = check !== "bad-row" && LINT_SERIES.checks.some(({ name }) => name === check) ? w.lint : w.run;
    const report = await run("12:00", { now, since, check: [check], dry_run: true });
    expect(report.checked).toContain(check);
    return report.findings;
  }

  describe(check, () => {
    test.each(Object.entries(passes))("passes %s", async (_name, given) => {
      expect(await findingsOf(given)).toEqual([]);
    });
    test.each(Object.entries(finds))("finds %s", async (_name, given) => {
      const want = given.want.map((item) => ({
        check,
        ...(typeof item === "string" ? { target: item } : item),
      }));
      expect(await findingsOf(given)).toMatchObject(want);
    });
  });
}

export const saying = (text) => expect.stringContaining(text);

/** Engagements at these times, numbered from 1. */
export const acts = (times, row = {}) => times.map((time) => ({ created_at: at(time), ...row }));

export const published = (time, row = {}) => ({
  status: "published",
  published_at: at(time),
  external_id: "1",
  ...row,
});

export const ran = (start, end, row = {}) => ({ started_at: at(start), finished_at: end && at(end), ...row });

/** Captions published an hour apart this morning. */
export const captions = (list, row = {}) =>
  list.map((caption, hour) => published(`${String(hour).padStart(2, "0")}:00`, { caption, ...row }));

const MONDAY = Date.parse("2026-08-10T00:00Z");

/**
 * Times over the 40 days from Monday 10 August to Friday 18 September. `hoursOn` is given each day's number,
 * from 0, and gives the hours of its times.
 */
export const history = (hoursOn) =>
  Array.from({ length: 40 }, (_, day) =>
    hoursOn(day).map((hour) => new Date(MONDAY + (24 * day + hour) * 3_600_000).toISOString()),
  ).flat();

export const runsAt = (times, row = {}) => times.map((started_at) => ({ started_at, ...row }));
export const actsAt = (times, row = {}) => times.map((created_at) => ({ created_at, ...row }));
