import { CHECK_ERROR, type Kind } from "../check/check";
import type { Receipt, ReportedFinding, Resolved } from "../results";
import { nfc } from "../text/unicode";
import { iso } from "../time/day";
import { WEEK } from "../time/duration";
import type { Zone } from "../time/zone";
import type { Ledger } from "./connection";
import { checksPayload, identify, type KeyedFinding, type Payload, type Verdict } from "./payload";
import { recordPayload } from "./record";
import { findRun, lastRunAt, type RunName } from "./runs";
import { FOREVER } from "./schema";
import { moveWindows, type Windows } from "./windows";

export interface Found extends Verdict {
  kind: Kind;
  at?: number;
}

/** A built-in suite's run, once its checks are done. */
export interface JudgedRun extends RunName {
  now: number;
  zone: Zone;
  completed: string[];
  /** One per check and target. */
  found: Found[];
  /** Null where --since set the window by hand. */
  windows: Windows | null;
}

interface Known {
  id: number;
  first_day: string;
  opened_by: number;
  opened_at: number;
  resolved_by: number | null;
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
  const kept = run.found
    .map((found) => ({ found, known: findKnown(ledger, run.suite, found) }))
    .filter(
      ({ found, known }) => !(found.kind === "event" && run.windows && known && known.first_day < run.day),
    );
  const payload = checksPayload({
    ...run,
    checks: run.completed,
    findings: kept.map(({ found }) => found),
    outside: false,
  });

  const entries = kept.map(({ found, known }, index) => {
    const { key, check, target, severity, text, detail } = payload.findings[index] as KeyedFinding;
    const opens = !known || (known.resolved_by !== null && !stale);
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
  const ownerOf = ({ check, target }: Resolved): string =>
    check === CHECK_ERROR ? target.slice("check/".length) : check;
  // A retry repeats what its earlier attempt resolved.
  const resolved = ledger
    .all<Resolved & { id: number }>(
      `SELECT id, check_name AS "check", target FROM findings
       WHERE suite = @suite AND current_until > @now AND (resolved_by = @run OR current_until = @open)
       ORDER BY +id`,
      { suite: run.suite, now: run.now, run: stored?.id ?? null, open: stale ? null : FOREVER },
    )
    .filter((finding) => !seen.has(finding.id) && run.completed.includes(ownerOf(finding)));
  return { payload, entries, resolved, lastRun: lastRunAt(ledger, run.suite, stored), stale };
}

function findKnown(ledger: Ledger, suite: string, { check, target }: Found): Known | undefined {
  return ledger.get(
    `SELECT id, first_day, opened_by, opened_at, resolved_by, acked_until FROM findings
     WHERE target = ? AND finding_id = ?`,
    nfc(target),
    identify(suite, check, target),
  );
}

/** Records an assessed run, and carries its findings' lives forward. */
export function commitRun(
  ledger: Ledger,
  run: JudgedRun,
  assessment: Assessment,
): { receipt: Receipt; attempt: number } {
  const { entries, stale } = assessment;
  // An event counts once, on the day it happened.
  const trendDays = entries.map(({ found, known }) =>
    found.kind !== "event" ? run.day : known ? null : run.zone.dayOf(found.at ?? run.now),
  );
  const recorded = recordPayload(ledger, assessment.payload, {
    onChange: "attempt",
    countsOn: (index) => trendDays[index] ?? null,
  });

  for (const [index, { found, known, opens }] of entries.entries()) {
    const { finding, verdict } = recorded.stored[index] as { finding: number; verdict: number };
    if (opens) {
      ledger.run(
        `UPDATE findings SET verdict = ?, opened_by = ?, opened_at = ?, current_until = ?,
           edition = edition + (resolved_by IS NOT NULL), resolved_by = NULL WHERE id = ?`,
        [verdict, recorded.run, run.now, currentUntil(found, run), finding],
      );
      // A first sighting is new on its first_day, which a run dated earlier may yet move.
      if (known || found.kind === "event") {
        ledger.run(
          "UPDATE finding_days SET opened = 1 WHERE day = ? AND finding = ?",
          trendDays[index],
          finding,
        );
      }
    } else if (!stale) {
      const until = found.kind === "event" ? 0 : currentUntil(found, run);
      ledger.run(
        "UPDATE findings SET verdict = ?, current_until = max(current_until, ?) WHERE id = ?",
        verdict,
        until,
        finding,
      );
    }
  }
  for (const { id } of assessment.resolved) {
    ledger.run(
      `UPDATE findings SET resolved_by = ?, current_until = ?, edition = edition + 1, acked_until = NULL, ack_reason = NULL
       WHERE id = ? AND resolved_by IS NULL`,
      [recorded.run, run.now + WEEK, id],
    );
  }
  ledger.run("UPDATE runs SET at = max(coalesce(at, @now), @now) WHERE id = @id", {
    now: run.now,
    id: recorded.run,
  });
  if (run.windows) moveWindows(ledger, run, run.windows, run.completed);
  return recorded;
}

/**
 * Until when a finding is worth delivering. An event gets a week from its report, so that one found after
 * a long outage still goes out; under --since, a week from when it happened, so that history does not.
 */
export function currentUntil(found: Found, run: JudgedRun): number {
  if (found.kind === "state") return FOREVER;
  return (run.windows ? run.now : (found.at ?? run.now)) + WEEK;
}
