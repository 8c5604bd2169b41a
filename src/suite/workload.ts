import { countUpTo, groupBy, memoize } from "../common/collections";
import type { JudgedDay } from "../ledger/judged";
import { ENTITIES, type Entity } from "../model/columns";
import { LABELS, type Labels, labelsOf } from "../model/finding";
import type { Rows } from "../model/rows";
import { maskJson, maskName } from "../secrets/mask";
import { addDays, type Day } from "../time/day";
import type { Trial } from "./assess";
import { sourceRequest } from "./needs";
import { windowStart } from "./recall";

/** An audit of all history counts no further back than this. */
const MOST_DAYS = 62;

/** Some rows with the same labels, and how many of them fall in a span of time. */
type Group = [labels: Labels, countIn: (from: number, to: number) => number];

const GROUPS: Record<Entity, (rows: Rows) => Group[]> = {
  runs: ({ runs }) => groupsOf(runs, (run) => run.ended_at),
  engagements: ({ lanes, engagements }) => [
    ...lanes.map((lane): Group => [labelsOf(lane), (from, to) => lane.countIn(from, to)]),
    ...groupsOf(engagements, ({ status, created_at }) => (status === "failed" ? created_at : null)),
  ],
  posts: ({ posts }) => groupsOf(posts, (post) => post.scheduled_at ?? post.published_at),
};

/** The rows of each day that the run judged from its start, which the trend's rates are over. */
export function workloadOf({ plan, recollection, evidence, judgement }: Trial): JudgedDay[] {
  const { wanted, today } = sourceRequest(plan, recollection);
  const startOf = memoize((day: Day) => plan.zone.startOf(day));
  return ENTITIES.flatMap((entity) => {
    const windows = plan.checks
      .filter(({ check }) => check.about === entity && judgement.completed.has(check.name))
      .map(({ check }) => windowStart(plan, recollection, check.name));
    if (windows.length === 0 || !evidence.available.has(entity)) return [];
    const from = Math.min(today, Math.max(Math.min(...windows), wanted.get(entity) ?? today));
    const byLabels = groupBy(GROUPS[entity](evidence), ([labels]) => JSON.stringify(labels));
    const sets = Array.from(byLabels, ([key, groups]) => ({
      labels: maskJson(JSON.parse(key), maskName) as Labels,
      groups,
    }));

    const days: JudgedDay[] = [];
    let end = plan.now;
    for (let day = plan.name.day; startOf(day) >= from && days.length < MOST_DAYS; day = addDays(day, -1)) {
      const counts = sets.map(({ labels, groups }): [Labels, number] => [
        labels,
        groups.reduce((sum, [, countIn]) => sum + countIn(startOf(day), end), 0),
      ]);
      // Today keeps its zeros, so that an account with nothing but queued posts is known.
      days.push({ day, entity, counts: counts.filter(([, count]) => count > 0 || days.length === 0) });
      end = startOf(day) - 1;
    }
    return days;
  });
}

function groupsOf<Row extends Parameters<typeof labelsOf>[0]>(
  rows: Row[],
  timeOf: (row: Row) => number | null,
): Group[] {
  const byLabels = groupBy(rows, (row) => LABELS.map((label) => row[label]).join("\0"));
  return Array.from(byLabels.values(), (its): Group => {
    const times = its.flatMap((row) => timeOf(row) ?? []).sort((a, b) => a - b);
    return [labelsOf(its[0] as Row), (from, to) => countUpTo(times, to) - countUpTo(times, from - 1)];
  });
}
