import type { Transition } from "../lifecycle/advance";
import type { Verdict } from "../model/finding";
import type { Receipt } from "../model/results";
import type { Day } from "../time/day";
import { saveTransitions } from "./findings";
import { type RunName, runFingerprint } from "./keys";
import { rememberLabels } from "./labels";
import type { Ledger } from "./ledger";
import { type StoredRun, saveRun } from "./runs";
import { saveVerdicts } from "./verdicts";

/** A run that has been stepped, for a built-in suite or an outside caller alike. */
export interface Stepped {
  name: RunName;
  stored: StoredRun;
  now: number;
  outside: boolean;
  isOvertaken: boolean;
  /** The checks that ran; null for all of the suite's. */
  checks: string[] | null;
  verdicts: Verdict[];
  /** Those of the verdicts first, and in their order. */
  transitions: Transition[];
  dayOf(instant: number): Day;
}

/** Saves a run whole. One that is known with other findings is a further attempt, unless `refuse` throws. */
export function saveStepped(
  ledger: Ledger,
  run: Stepped,
  refuse?: () => never,
): { receipt: Receipt; attempt: number } {
  const { name, stored, now, outside, verdicts, transitions } = run;
  const named = [...new Set([...(run.checks ?? []), ...verdicts.map(({ check }) => check)])].sort();
  const checks = run.checks && named;
  const fingerprint = runFingerprint(checks, verdicts);
  if (stored.attempt > 0 && stored.fingerprint !== fingerprint) refuse?.();
  const attempt = stored.attempt + Number(stored.fingerprint !== fingerprint);

  // The trend counts one run, which ran whatever any of its attempts ran.
  const ran = checks && [...new Set([...(stored.checks ?? []), ...checks])];
  saveRun(ledger, name, { ...stored, attempt, fingerprint, checks: ran, at: now, outside });
  ledger.insert("suite_checks", named, { suite: name.suite, check_name: (check) => check }, "ignore");
  const counted =
    checks ?? ledger.json<string>("json_quote(check_name)", "FROM suite_checks WHERE suite = ?", name.suite);
  const { receipt, ids } = saveVerdicts(ledger, { ...name, id: stored.id, attempt }, verdicts, counted);
  saveTransitions(ledger, transitions, ids, run);
  rememberLabels(
    ledger,
    verdicts.map(({ labels }) => labels),
  );

  // An event counts once, on the day it happened. Any other finding counts on each day that it is seen.
  const counting = transitions.filter(
    ({ verdict, change }) => verdict && (verdict.kind !== "event" || change),
  );
  ledger.insert(
    "finding_days",
    counting,
    {
      day: ({ life }) => (life.happenedAt === null ? name.day : run.dayOf(life.happenedAt)),
      finding: ({ life }) => life.id,
      // A first sighting is new on its first_day, which a run dated earlier may yet move.
      opened: ({ before, life, change }) =>
        Number(change?.type === "opened" && (before !== undefined || life.kind === "event")),
    },
    { update: "opened = max(opened, excluded.opened)" },
  );
  return { receipt, attempt };
}
