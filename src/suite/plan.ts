import { randomBytes } from "node:crypto";
import { invalid } from "../common/errors";
import { type CheckSettings, type Config, type Notify, notifySchema, webhook } from "../config/schema";
import { ledgerFile, type Setup, sourceSpec, variable } from "../config/setup";
import type { Suite } from "../config/suites";
import { readNow, readTime } from "../input/fields";
import { validate } from "../input/validate";
import type { LedgerFile } from "../ledger/connection";
import type { RunName } from "../ledger/runs";
import type { Check } from "../model/check";
import type { SourceSpec } from "../source/mapping";
import { quote } from "../text/display";
import { suggest } from "../text/spelling";
import { isDay } from "../time/day";
import type { Zone } from "../time/zone";
import { type CheckedRunOptions, type RunOptions, runSchema } from "./options";

export interface PlannedCheck {
  check: Check;
  settings: CheckSettings;
}

/** A run, with all that can be refused before any file is opened. */
export interface Plan {
  suite: Suite;
  name: RunName;
  options: CheckedRunOptions;
  now: number;
  /** Where --since opens every window. */
  since: number | undefined;
  zone: Zone;
  source: SourceSpec;
  ledger: LedgerFile;
  checks: PlannedCheck[];
  custom: Config["custom"];
  /** The names of all that the config turns on, however this run is narrowed. */
  enabled: string[];
  notify: Notify;
}

export function planRun(suite: Suite, input: RunOptions, setup: Setup): Plan {
  const options = validate(runSchema, input);
  const { config, zone } = setup;
  const now = readNow(options.now, zone);
  if (now > Date.now() && !options.dry_run) {
    throw invalid(
      "now is ahead of the real clock, and would date the ledger wrongly; add --dry-run to look ahead",
    );
  }
  const since = options.since === undefined ? undefined : readSince(options.since, zone);
  if (since !== undefined && since > now)
    throw invalid("since is later than now, which leaves nothing to check");

  const notify = config.notify ?? validate(notifySchema, {});
  return {
    suite,
    name: {
      suite: suite.name,
      day: zone.dayOf(now),
      runId: options.run_id ?? randomBytes(6).toString("hex"),
    },
    options,
    now,
    since,
    zone,
    source: sourceSpec(setup),
    ledger: ledgerFile(setup),
    ...selectChecks(suite, config, options.check),
    notify: { ...notify, webhook: variable("SUPERVISE_WEBHOOK", webhook) ?? notify.webhook },
  };
}

function readSince(value: string, zone: Zone): number {
  if (value === "all") return Number.NEGATIVE_INFINITY;
  return isDay(value) ? zone.startOf(value) : readTime("since", value, zone);
}

/** A check that is named runs even if the config turns it off. Naming others never turns off bad-row. */
export function selectChecks(
  suite: Suite,
  config: Config,
  named: string[] | undefined,
): Pick<Plan, "checks" | "custom" | "enabled"> {
  const custom = suite.custom ? config.custom : [];
  const known = [...suite.checks, ...custom].map(({ name }) => name);
  const unknown = named?.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw invalid(`check ${quote(unknown)} is not in the ${suite.name} suite; ${suggest(unknown, known)}`);
  }
  const runs = (name: string, enabled: boolean): boolean =>
    named?.includes(name) || (enabled && (!named || name === "bad-row"));
  const checks = suite.checks
    .map((check) => ({ check, settings: config.checks[check.name] as CheckSettings }))
    .filter(({ check, settings }) => runs(check.name, settings.enabled));
  const enabled = known.filter(
    (name) => (custom.find((check) => check.name === name) ?? config.checks[name])?.enabled,
  );
  return { checks, custom: custom.filter((check) => runs(check.name, check.enabled)), enabled };
}
