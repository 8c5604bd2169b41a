import type { Timeline } from "../lifecycle/clock";
import type { Day } from "../time/day";
import type { RunName } from "./keys";
import type { Ledger } from "./ledger";

export interface StoredRun {
  id: number;
  /** 0 for a run that is not recorded yet. */
  attempt: number;
  fingerprint: string | null;
  checks: string[] | null;
  /** The day on which each check's window opened. */
  windows: Record<string, Day>;
}

/** The run of this name, or else an empty one with the id that it will get. */
export function loadRun(ledger: Ledger, { suite, day, runId }: RunName): StoredRun {
  const [run] = ledger.json<StoredRun>(
    `json_object('id', id, 'attempt', attempt, 'fingerprint', fingerprint, 'checks', json(checks), 'windows', json(coalesce(windows, '{}')))`,
    "FROM runs WHERE day = ? AND suite = ? AND run_id = ?",
    [day, suite, runId],
  );
  return run ?? { id: ledger.nextId("runs"), attempt: 0, fingerprint: null, checks: [], windows: {} };
}

export function saveRun(
  ledger: Ledger,
  name: RunName,
  run: StoredRun & { at: number; outside: boolean },
): void {
  ledger.run(
    `INSERT INTO runs VALUES (@id, @suite, @day, @runId, @attempt, @fingerprint, @checks, @outside, @at, @windows)
     ON CONFLICT (id) DO UPDATE SET attempt = @attempt, fingerprint = @fingerprint, checks = @checks, at = max(at, @at), windows = @windows`,
    {
      ...name,
      ...run,
      checks: run.checks && JSON.stringify(run.checks),
      outside: Number(run.outside),
      windows: JSON.stringify(run.windows),
    },
  );
}

export function loadTimeline(
  ledger: Ledger,
  suite: string,
  run: { id: number; now: number; outside: boolean },
  clock: number,
): Timeline {
  const ours = "FROM runs INDEXED BY runs_by_time WHERE suite = @suite AND outside = @outside";
  const parameters = { suite, ...run, outside: Number(run.outside), clock };
  const ahead = ledger.get(
    `SELECT count(*) AS runs, min(at) AS earliest, max(id) AS last ${ours} AND at > @clock`,
    parameters,
  );
  const { runs, earliest, last } = ahead as { runs: number; earliest: number | null; last: number | null };
  const since =
    "SELECT count(*) FROM runs NOT INDEXED WHERE id > @last AND id <> @id AND suite = @suite AND outside = @outside";
  return {
    lastRun: ledger.value(
      `SELECT at ${ours} AND at <= @clock AND id <> @id ORDER BY at DESC LIMIT 1`,
      parameters,
    ),
    isOvertaken: ledger.get(`SELECT 1 ${ours} AND at > @now AND at <= @clock`, parameters) !== undefined,
    ahead: { runs, earliest, runsSince: ledger.value(since, { ...parameters, last }) },
  };
}

/** When each suite last ran, passing over runs that are dated after `clock`. */
export function lastRuns(ledger: Ledger, clock: number): { suite: string; at: number | null }[] {
  const latest = (outside: number): string =>
    `(SELECT max(at) FROM runs WHERE suite = known.name AND outside = ${outside} AND at <= @clock)`;
  // Each step seeks the next name in the index, where DISTINCT would read all of it.
  return ledger.all(
    `WITH RECURSIVE known(name) AS (
       SELECT min(suite) FROM runs UNION ALL SELECT (SELECT min(suite) FROM runs WHERE suite > name) FROM known WHERE name IS NOT NULL)
     SELECT name AS suite, coalesce(${latest(0)}, ${latest(1)}) AS at FROM known WHERE name IS NOT NULL`,
    { clock },
  );
}

export function runAt(ledger: Ledger, suite: string, at: number | null): number {
  return ledger.value("SELECT max(id) FROM runs WHERE suite = ? AND outside IN (0, 1) AND at = ?", suite, at);
}
