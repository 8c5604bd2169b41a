import { compareText } from "../common/collections";
import { addDays, type Day } from "../time/day";
import type { Ledger } from "./connection";
import { findRun, type RunName } from "./runs";

/** The day on which each event check's window opens. */
export type Windows = Record<string, Day>;

/** The window of a check that has never run. */
function firstWindow(today: Day): Day {
  return addDays(today, -1);
}

export function openWindows(ledger: Ledger, run: RunName, checks: string[]): Windows {
  // A retry looks as far back as its first attempt did, though that attempt has moved the window since.
  const earlier: Windows = JSON.parse(findRun(ledger, run)?.windows ?? "{}");
  const opening = (check: string): Day => {
    const history = ledger.get<{ first: Day | null; completed: Day | null }>(
      `SELECT min(first_day, @day) AS first, min(completed_day, @day) AS completed
       FROM suite_checks WHERE suite = @suite AND check_name = @check`,
      { ...run, check },
    );
    const floor = firstWindow(history?.first ?? run.day);
    const weekBack = history?.completed ? addDays(history.completed, -7) : floor;
    const day = compareText(weekBack, floor) > 0 ? weekBack : floor;
    const before = earlier[check];
    return before && before < day ? before : day;
  };
  return Object.fromEntries(checks.map((check) => [check, opening(check)]));
}

/** A check that failed has still begun, so that its window waits for it. */
export function moveWindows(ledger: Ledger, run: RunName, windows: Windows, completed: string[]): void {
  for (const check of Object.keys(windows)) {
    ledger.run(
      `INSERT INTO suite_checks VALUES (@suite, @check, @day, @completed)
       ON CONFLICT DO UPDATE SET first_day = min(coalesce(first_day, @day), @day),
         completed_day = coalesce(max(completed_day, @completed), completed_day, @completed)`,
      { ...run, check, completed: completed.includes(check) ? run.day : null },
    );
  }
  ledger.run(
    `UPDATE runs SET windows = json_patch(coalesce(windows, '{}'), @windows)
     WHERE day = @day AND suite = @suite AND run_id = @runId`,
    { ...run, windows: JSON.stringify(windows) },
  );
}
