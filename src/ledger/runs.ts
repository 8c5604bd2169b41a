import type { Ledger } from "./connection";

/** A run is its suite, day and run id. */
export interface RunName {
  suite: string;
  day: string;
  runId: string;
}

export interface StoredRun {
  id: number;
  attempt: number;
  fingerprint: string;
  checks: string | null;
  windows: string | null;
}

export function findRun(ledger: Ledger, { suite, day, runId }: RunName): StoredRun | undefined {
  return ledger.get(
    "SELECT id, attempt, fingerprint, checks, windows FROM runs WHERE day = ? AND suite = ? AND run_id = ?",
    day,
    suite,
    runId,
  );
}

/** When a built-in suite last ran. A run from a clock that was set ahead must not outrank all real ones. */
export function lastRunAt(ledger: Ledger, suite: string, except?: StoredRun): number | undefined {
  return ledger.value(
    "SELECT at FROM runs WHERE suite = ? AND at <= ? AND id IS NOT ? ORDER BY at DESC LIMIT 1",
    suite,
    Date.now(),
    except?.id ?? null,
  );
}
