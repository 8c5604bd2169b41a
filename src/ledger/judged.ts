import type { Entity } from "../model/columns";
import { hasLabels, type Labels } from "../model/finding";
import type { Day } from "../time/day";
import { rememberLabels } from "./labels";
import type { Ledger } from "./ledger";

/** How many rows of one entity a day had, by their labels. */
export interface JudgedDay {
  day: Day;
  entity: Entity;
  counts: [Labels, number][];
}

export function totalOf({ counts }: JudgedDay, filter: Labels = {}): number {
  return counts.reduce((sum, [labels, count]) => sum + (hasLabels(labels, filter) ? count : 0), 0);
}

/** The larger count stays: rows that the automation has since deleted were judged all the same. */
export function saveJudged(ledger: Ledger, days: JudgedDay[]): void {
  ledger.insert(
    "judged",
    days,
    {
      day: ({ day }) => day,
      entity: ({ entity }) => entity,
      total: (day) => totalOf(day),
      counts: ({ counts }) => JSON.stringify(counts),
    },
    { update: "total = excluded.total, counts = excluded.counts WHERE excluded.total > total" },
  );
  rememberLabels(
    ledger,
    days.flatMap(({ counts }) => counts.map(([labels]) => labels)),
  );
}

export function loadJudged(ledger: Ledger, from: Day, to: Day): JudgedDay[] {
  return ledger.json(
    "json_object('day', day, 'entity', entity, 'counts', json(counts))",
    "FROM judged WHERE day BETWEEN ? AND ?",
    [from, to],
  );
}
