import type { Receipt } from "../model/results";
import { WEEK } from "../time/duration";
import type { Assessment, Found, JudgedRun } from "./assess";
import type { Ledger } from "./connection";
import { recordPayload } from "./record";
import { FOREVER } from "./schema";
import { moveWindows } from "./windows";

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
           edition = edition + ?, resolved_by = NULL WHERE id = ?`,
        [verdict, recorded.run, run.now, currentUntil(found, run), known ? 1 : 0, finding],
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
      const until = currentUntil(found, run);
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
  if (!run.byHand) moveWindows(ledger, run, run.windows, run.completed);
  return recorded;
}

/**
 * Until when a finding is worth delivering. An event that a scheduled run would report gets a week from now,
 * so that it still goes out after a long outage. The history that --since digs up gets a week from when it happened.
 */
export function currentUntil({ kind, check, at }: Found, { now, zone, windows }: JudgedRun): number {
  if (kind === "state") return FOREVER;
  const window = windows[check];
  return (at !== undefined && window && at < zone.startOf(window) ? at : now) + WEEK;
}
