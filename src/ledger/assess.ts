import { CHECK_ERROR, CHECK_TARGET, type Kind } from "../model/check";
import type { ReportedFinding, Resolved } from "../model/results";
import { maskName } from "../secrets/mask";
import { nfc } from "../text/unicode";
import { iso } from "../time/day";
import { WEEK } from "../time/duration";
import type { Zone } from "../time/zone";
import type { Ledger } from "./connection";
import { checksPayload, identify, type KeyedFinding, type Payload, type Verdict } from "./payload";
import { findRun, lastRunAt, type RunName } from "./runs";
import { FOREVER } from "./schema";
import type { Windows } from "./windows";

export interface Found extends Verdict {
  kind: Kind;
  at?: number;
}

/** A built-in suite's run, once its checks are done. */
export interface JudgedRun extends RunName {
  now: number;
  zone: Zone;
  /** The checks that the config turns on, whether or not they ran. */
  enabled: string[];
  completed: string[];
  /** One per check and target. */
  found: Found[];
  /** The targets of bad rows, which no check could judge. */
  unreadable: ReadonlySet<string>;
  windows: Windows;
  /** Whether --since overruled the windows. */
  byHand: boolean;
}

interface Known {
  id: number;
  first_day: string;
  opened_by: number;
  opened_at: number;
  resolved_by: number | null;
  current_until: number;
  acked_until: number | null;
}

/** How a run's findings stand to those of earlier runs. */
export interface Assessment {
  payload: Payload;
  /** In the payload's order. `opens` is true where this call makes a finding new. */
  entries: { found: Found; known: Known | undefined; opens: boolean; reported: ReportedFinding }[];
  resolved: (Resolved & { id: number })[];
  lastRun: number | undefined;
  /** Dated before the suite's latest run. */
  stale: boolean;
}

/** Writes nothing, so a dry run and a run that cannot record say what a recorded one would. */
export function assess(ledger: Ledger, run: JudgedRun): Assessment {
  const stored = findRun(ledger, run);
  const stale = run.now < (lastRunAt(ledger, run.suite) ?? run.now);
  const lastRun = lastRunAt(ledger, run.suite, stored);
  const kept = run.found
    .map((found) => ({ found, known: findKnown(ledger, run.suite, found) }))
    .filter(
      ({ found, known }) => !(found.kind === "event" && !run.byHand && known && known.first_day < run.day),
    );
  const payload = checksPayload({
    ...run,
    checks: run.completed,
    findings: kept.map(({ found }) => found),
    outside: false,
  });

  const entries = kept.map(({ found, known }, index) => {
    const { key, check, target, severity, text, detail } = payload.findings[index] as KeyedFinding;
    const opens = !known || (!stale && hadEnded(found, known, run.now, lastRun));
    const reported: ReportedFinding = {
      check,
      target,
      severity,
      state: opens || known.opened_by === stored?.id ? "new" : "ongoing",
      acked: (known?.acked_until ?? 0) > run.now,
      text,
      detail: JSON.parse(detail),
      key,
      first_seen: iso(opens ? run.now : known.opened_at),
    };
    return { found, known, opens, reported };
  });

  const seen = new Set(kept.map(({ known }) => known?.id));
  // A retry repeats what its earlier attempt resolved.
  const resolved = ledger
    .all<Resolved & { id: number }>(
      `SELECT id, check_name AS "check", target FROM findings
       WHERE suite = @suite AND current_until > @now AND (resolved_by = @run OR current_until = @open)
       ORDER BY +id`,
      { suite: run.suite, now: run.now, run: stored?.id ?? null, open: stale ? null : FOREVER },
    )
    .filter((finding) => !seen.has(finding.id) && wasJudged(finding, run));
  return { payload, entries, resolved, lastRun, stale };
}

/** A passing finding is never resolved. It has ended once runs have gone a week without seeing it. */
function hadEnded({ kind }: Found, known: Known, now: number, lastRun = 0): boolean {
  if (kind !== "passing") return known.resolved_by !== null;
  return known.current_until < now && known.current_until - WEEK < lastRun;
}

/** Whether this run would have found the state, had it still held. */
function wasJudged({ check, target }: Resolved, { completed, enabled, unreadable }: JudgedRun): boolean {
  if (check !== CHECK_ERROR) return completed.includes(check) && !unreadable.has(target);
  const broken = target.slice(CHECK_TARGET.length);
  return completed.includes(broken) || !enabled.includes(broken);
}

function findKnown(ledger: Ledger, suite: string, { check, target }: Found): Known | undefined {
  return ledger.get(
    `SELECT id, first_day, opened_by, opened_at, resolved_by, current_until, acked_until FROM findings
     WHERE target = ? AND finding_id = ?`,
    maskName(nfc(target)),
    identify(suite, check, target),
  );
}
