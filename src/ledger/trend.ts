import { groupBy } from "../common/collections";
import { CHECK_ERROR } from "../model/finding";
import type { CheckTrend, Period, Trend } from "../model/results";
import { addDays, type Day } from "../time/day";
import type { Ledger } from "./ledger";

interface Sighting {
  name: string;
  day: Day;
  finding: number;
  isNew: number;
}

/** The last `days` days against those before them, for every check that the ledger knows. */
export function readTrend(ledger: Ledger, today: Day, days: number, suite: string | undefined): Trend {
  const calendar = Array.from({ length: 2 * days }, (_, index) => addDays(today, index + 1 - 2 * days));
  const previous = { from: addDays(today, 1 - 2 * days), to: addDays(today, -days) };
  const current = { from: addDays(today, 1 - days), to: today };
  const span = { from: previous.from, to: today, suite: suite ?? null };

  const sightings = ledger.all<Sighting>(
    `SELECT f.suite || ' ' || f.check_name AS name, d.day, d.finding, d.opened OR d.day = f.first_day AS isNew
     FROM finding_days d CROSS JOIN findings f ON f.id = d.finding
     WHERE d.day BETWEEN @from AND @to AND f.suite = coalesce(@suite, f.suite)`,
    span,
  );
  const runs = ledger
    .all<{ suite: string; day: Day; checks: string | null; total: number }>(
      `SELECT suite, day, checks, count(*) AS total FROM runs
       WHERE day BETWEEN @from AND @to AND suite = coalesce(@suite, suite) GROUP BY day, suite, checks`,
      span,
    )
    .map((group) => ({
      ...group,
      checks: group.checks === null ? null : new Set<string>(JSON.parse(group.checks)),
    }));
  // A suite that has run but never named a check has the one that its findings would default to.
  const names = ledger.all<{ suite: string; check: string }>(
    `SELECT suite, check_name AS "check" FROM suite_checks WHERE suite = coalesce(@suite, suite)
     UNION SELECT suite, suite FROM runs WHERE day BETWEEN @from AND @to AND suite = coalesce(@suite, suite)
       AND suite NOT IN (SELECT suite FROM suite_checks)
     ORDER BY 1, 2`,
    span,
  );

  const sightingsByCheck = groupBy(sightings, ({ name }) => name);
  const runsBySuite = groupBy(runs, (group) => group.suite);
  const checks = names.map(({ suite, check }): CheckTrend => {
    const seenByDay = groupBy(sightingsByCheck.get(`${suite} ${check}`) ?? [], ({ day }) => day);
    const ran = (runsBySuite.get(suite) ?? []).filter(
      ({ checks }) => !checks || checks.has(check) || check === CHECK_ERROR,
    );
    const ranByDay = groupBy(ran, ({ day }) => day);
    const period = (during: Day[]): Period => {
      const seen = during.flatMap((day) => seenByDay.get(day) ?? []);
      return {
        findings: distinct(seen),
        new: distinct(seen.filter(({ isNew }) => isNew)),
        runs: during.flatMap((day) => ranByDay.get(day) ?? []).reduce((sum, { total }) => sum + total, 0),
      };
    };
    const daily = calendar.map((day) => {
      const { findings, runs } = period([day]);
      return { day, findings, runs };
    });
    return {
      suite,
      check,
      current: period(calendar.slice(days)),
      previous: period(calendar.slice(0, days)),
      daily,
    };
  });
  return { days, current, previous, checks };
}

function distinct(sightings: Sighting[]): number {
  return new Set(sightings.map(({ finding }) => finding)).size;
}
