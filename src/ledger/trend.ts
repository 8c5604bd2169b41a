import { groupBy } from "../common/collections";
import type { Entity } from "../model/columns";
import { CHECK_ERROR, hasLabels, type Labels } from "../model/finding";
import type { CheckTrend, Period, Trend } from "../model/results";
import { addDays, type Day } from "../time/day";
import { loadJudged, totalOf } from "./judged";
import type { Ledger } from "./ledger";

interface Sighting {
  name: string;
  day: Day;
  finding: number;
  isNew: number;
  labels: Labels;
}

export interface TrendQuery {
  today: Day;
  days: number;
  suite?: string;
  labels: Labels;
  /** The built-in checks, as "suite check", with the rows that each is about. */
  builtIn: Map<string, Entity | undefined>;
}

/** The last `days` days against those before them, for every check that the ledger knows. */
export function readTrend(ledger: Ledger, { today, days, suite, labels, builtIn }: TrendQuery): Trend {
  const calendar = Array.from({ length: 2 * days }, (_, index) => addDays(today, index + 1 - 2 * days));
  const previous = { from: addDays(today, 1 - 2 * days), to: addDays(today, -days) };
  const current = { from: addDays(today, 1 - days), to: today };
  const span = { from: previous.from, to: today, suite: suite ?? null };

  const sightings = ledger
    .json<Sighting>(
      `json_object('name', f.suite || ' ' || f.check_name, 'day', d.day, 'finding', d.finding,
       'isNew', d.opened OR d.day = f.first_day,
       'labels', json(coalesce(f.labels, (SELECT labels FROM verdicts WHERE id = f.verdict), '{}')))`,
      `FROM finding_days d CROSS JOIN findings f ON f.id = d.finding
     WHERE d.day BETWEEN @from AND @to AND f.suite = coalesce(@suite, f.suite)`,
      span,
    )
    .filter((sighting) => hasLabels(sighting.labels, labels));
  const judged = new Map(
    loadJudged(ledger, span.from, span.to).map((row) => [`${row.day} ${row.entity}`, totalOf(row, labels)]),
  );
  const retuned = new Set(
    ledger.json<string>(
      "json_quote(day || ' ' || suite || ' ' || check_name)",
      "FROM setting_changes WHERE day >= ?",
      span.from,
    ),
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
  const checks = names.flatMap(({ suite, check }): CheckTrend | [] => {
    const name = `${suite} ${check}`;
    // The name of an owner's own check may tell of another account.
    if (Object.keys(labels).length > 0 && !builtIn.has(name) && !sightingsByCheck.has(name)) return [];
    const seenByDay = groupBy(sightingsByCheck.get(name) ?? [], ({ day }) => day);
    const ran = (runsBySuite.get(suite) ?? []).filter(
      ({ checks }) => !checks || checks.has(check) || check === CHECK_ERROR,
    );
    const ranByDay = groupBy(ran, ({ day }) => day);
    const judgedIn = (during: Day[]): number | null => {
      const totals = during
        .map((day) => ({ day, total: judged.get(`${day} ${builtIn.get(name)}`) }))
        .filter(({ day, total }) => total !== undefined || seenByDay.has(day) || ranByDay.has(day));
      const isKnown = totals.length > 0 && totals.every(({ total }) => total !== undefined);
      return isKnown ? totals.reduce((sum, { total = 0 }) => sum + total, 0) : null;
    };
    const period = (during: Day[]): Period => {
      const seen = during.flatMap((day) => seenByDay.get(day) ?? []);
      return {
        findings: distinct(seen),
        new: distinct(seen.filter(({ isNew }) => isNew)),
        runs: during.flatMap((day) => ranByDay.get(day) ?? []).reduce((sum, { total }) => sum + total, 0),
        judged: judgedIn(during),
      };
    };
    const daily = calendar.map((day) => {
      const { findings, runs } = period([day]);
      return {
        day,
        findings,
        runs,
        ...(retuned.has(`${day} ${name}`) && { settings_changed: true as const }),
      };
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
