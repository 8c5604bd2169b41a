import { memoize } from "../common/collections";
import type { History, Transition } from "../lifecycle/advance";
import type { Life } from "../lifecycle/life";
import type { Moment } from "../lifecycle/step";
import type { Labels, Verdict } from "../model/finding";
import { WEEK } from "../time/duration";
import { anyOf, type Ledger } from "./ledger";
import { lastRuns } from "./runs";
import { standingAcks } from "./standing-acks";
import { VERDICT_JSON } from "./verdicts";

/** A life as JSON, where `f` is its row. */
export const LIFE_JSON = `json_object('id', f.id, 'findingId', f.finding_id, 'suite', f.suite, 'check', f.check_name,
  'target', f.target, 'kind', f.kind, 'status', f.status, 'labels', json(f.labels), 'causes', json(f.causes),
  'extent', f.extent, 'happenedAt', f.happened_at, 'firstDay', f.first_day, 'openedAt', f.opened_at,
  'lastSeen', f.last_seen, 'changedBy', f.changed_by, 'why', f.why, 'ack', json(f.ack))`;

/** The ids of a suite's findings that can be current at @now. */
export const CURRENT_IDS = `SELECT id FROM findings WHERE suite = @suite AND status = 'open'
  UNION ALL SELECT id FROM findings WHERE suite = @suite AND status = 'passed' AND last_seen > @now - ${WEEK}`;

/** A finding with what was last said of it. */
export interface Stored {
  life: Life;
  verdict: Verdict;
}

/** A built-in suite's open findings, those that this run resolved before, and all about the verdicts' targets. */
export function loadHistory(ledger: Ledger, suite: string, run: number, verdicts: Verdict[]): History {
  const ids = `SELECT id FROM findings WHERE suite = @suite AND status = 'open'
    UNION ALL SELECT id FROM findings WHERE status = 'resolved' AND changed_by = @run
    UNION ALL SELECT id FROM findings WHERE target IN ${anyOf("@targets")} AND +suite = @suite AND kind <> 'outside'`;
  return historyOf(ledger, ids, () => ({
    suite,
    run,
    targets: JSON.stringify(verdicts.map(({ target }) => target)),
  }));
}

export function loadOutsideHistory(ledger: Ledger, verdicts: Verdict[]): History {
  const ids =
    "SELECT findings.id FROM json_each(@names) CROSS JOIN findings ON target = value ->> 0 AND finding_id = value ->> 1";
  return historyOf(ledger, ids, () => ({
    names: JSON.stringify(verdicts.map(({ target, findingId }) => [target, findingId])),
  }));
}

function historyOf(ledger: Ledger, ids: string, parameters: () => object): History {
  const nextFinding = ledger.nextId("findings");
  const lives =
    nextFinding === 1
      ? []
      : ledger.json<Life>(LIFE_JSON, `FROM findings f WHERE id IN (${ids}) ORDER BY id`, parameters());
  return { lives, standing: standingAcks(ledger), nextFinding, nextChange: ledger.nextId("changes") };
}

/** Findings by a condition on `f`, in the order in which they were first found. */
export function selectFindings(ledger: Ledger, condition: string, parameters: object): Stored[] {
  return ledger.json(
    `json_object('life', ${LIFE_JSON}, 'verdict', ${VERDICT_JSON})`,
    `FROM findings f CROSS JOIN verdicts v ON v.id = f.verdict WHERE ${condition} ORDER BY +f.id`,
    parameters,
  );
}

export function currentFindings(ledger: Ledger, suite: string, now: number): Stored[] {
  return selectFindings(ledger, `f.id IN (${CURRENT_IDS})`, { suite, now });
}

/** What is current in each suite as of `now` or, if that is earlier, the suite's last run. */
export function lastReported(ledger: Ledger, now: number): Stored[] {
  return lastRuns(ledger, Date.now()).flatMap(({ suite, at }) =>
    currentFindings(ledger, suite, Math.min(now, at ?? now)),
  );
}

export function openTargets(ledger: Ledger, suite: string): string[] {
  return ledger.json("json_quote(target)", "FROM findings WHERE suite = ? AND status = 'open'", suite);
}

/** A transition with the row of its verdict, if it has one. */
type Keyed = [transition: Transition, verdict: number | undefined];

/** `verdictIds` are those of the first transitions, which are the ones that were found. */
export function saveTransitions(
  ledger: Ledger,
  transitions: Transition[],
  verdictIds: number[],
  { now, isOvertaken }: Pick<Moment, "now" | "isOvertaken">,
): void {
  const all = transitions.map((transition, index): Keyed => [transition, verdictIds[index]]);
  const labelsJson = memoize((labels: Labels | null) => labels && JSON.stringify(labels));
  const facts = {
    status: ([{ life }]: Keyed) => life.status,
    labels: ([{ life }]: Keyed) => labelsJson(life.labels),
    causes: ([{ life }]: Keyed) => JSON.stringify(life.causes),
    extent: ([{ life }]: Keyed) => life.extent,
    happened_at: ([{ life }]: Keyed) => life.happenedAt,
    first_day: ([{ life }]: Keyed) => life.firstDay,
    opened_at: ([{ life }]: Keyed) => life.openedAt,
    last_seen: ([{ life }]: Keyed) => life.lastSeen,
    changed_by: ([{ life }]: Keyed) => life.changedBy,
    why: ([{ life }]: Keyed) => life.why,
    ack: ([{ life }]: Keyed) => life.ack && JSON.stringify(life.ack),
  };
  const updates = Object.keys(facts).map((column) => `${column} = excluded.${column}`);
  ledger.insert(
    "findings",
    all.filter(([{ life, before }]) => life !== before),
    {
      id: ([{ life }]) => life.id,
      finding_id: ([{ life }]) => life.findingId,
      suite: ([{ life }]) => life.suite,
      check_name: ([{ life }]) => life.check,
      target: ([{ life }]) => life.target,
      kind: ([{ life }]) => life.kind,
      // What a later run said stays the latest word.
      verdict: ([{ before }, verdict]) => (before && isOvertaken ? null : verdict),
      ...facts,
    },
    { update: `${updates}, verdict = coalesce(excluded.verdict, verdict)` },
  );
  ledger.insert(
    "changes",
    all.filter(([{ change }]) => change),
    {
      id: ([{ change }]) => change?.id,
      finding: ([{ life }]) => life.id,
      at: now,
      change: ([{ change }]) => change?.type,
      news: ([{ change }]) => Number(change?.isNews),
      verdict: ([, verdict]) => verdict,
      note: ([{ life }]) => life.why,
    },
  );
  // A change ends any ack, so one that it comes with is a standing ack's.
  const acked = transitions.flatMap(({ change, life }) => (change && life.ack ? life : []));
  saveAckChanges(ledger, acked, now);
}

export function saveAckChanges(ledger: Ledger, lives: Life[], now: number): void {
  ledger.insert("changes", lives, {
    finding: ({ id }) => id,
    at: now,
    change: "acknowledged",
    news: 0,
    note: ({ ack }) => ack?.reason,
  });
}

/** Takes back what a suite's misdated runs said of the time after `now` and the days after `today`. */
export function forgetFuture(ledger: Ledger, suite: string, now: number, today: string): void {
  const parameters = { suite, now, today };
  ledger.run(
    `DELETE FROM finding_days WHERE day > @today
     AND EXISTS (SELECT 1 FROM findings WHERE id = finding AND suite = @suite AND kind <> 'outside')`,
    parameters,
  );
  ledger.run(
    `UPDATE findings SET last_seen = @now, opened_at = min(opened_at, @now), status = iif(happened_at > @now, 'resolved', status)
     WHERE suite = @suite AND status IN ('open', 'passed') AND last_seen > @now AND kind <> 'outside'`,
    parameters,
  );
}
