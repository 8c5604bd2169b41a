import type { CheckState } from "../lifecycle/windows";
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
