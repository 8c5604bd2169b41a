import type { CheckState } from "../lifecycle/windows";
import type { RunName } from "./keys";
import type { Ledger } from "./ledger";

export function loadCheckStates(ledger: Ledger, suite: string): Map<string, CheckState> {
  return new Map(
    ledger.json<[string, CheckState]>(
      `json_array(check_name, json_object('firstDay', first_day, 'completedAt', completed_at, 'settings', settings,
         'settingsFrom', settings_from, 'memory', json(memory)))`,
      "FROM suite_checks WHERE suite = ?",
      suite,
    ),
  );
}

export function saveCheckStates(ledger: Ledger, suite: string, states: Map<string, CheckState>): void {
  ledger.insert(
    "suite_checks",
    [...states],
    {
      suite,
      check_name: ([name]) => name,
      first_day: ([, state]) => state.firstDay,
      completed_at: ([, state]) => state.completedAt,
      settings: ([, state]) => state.settings,
      settings_from: ([, state]) => state.settingsFrom,
      memory: ([, state]) => JSON.stringify(state.memory),
    },
    "replace",
  );
}

/** For the trend, which marks the day. */
export function saveSettingChanges(ledger: Ledger, { suite, day }: RunName, checks: string[]): void {
  ledger.insert("setting_changes", checks, { day, suite, check_name: (check) => check }, "ignore");
}

export function knownChecks(ledger: Ledger): string[] {
  return ledger.json("DISTINCT json_quote(check_name)", "FROM suite_checks");
}
