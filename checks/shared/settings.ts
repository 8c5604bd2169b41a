import type { NameTable } from "../../src/input/table";
import type { PlannedCheck } from "../../src/model/check";

/** One of another check's settings, if that check is turned on. */
export function settingOf<Value>(checks: PlannedCheck[], name: string, setting: string): Value | undefined {
  return checks.find(({ check }) => check.name === name)?.settings[setting] as Value | undefined;
}

export function tableOf<Value>(checks: PlannedCheck[], name: string, setting: string): NameTable<Value> {
  return settingOf<NameTable<Value>>(checks, name, setting) ?? new Map();
}
