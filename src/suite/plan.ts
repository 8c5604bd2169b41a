import { randomBytes } from "node:crypto";
import { invalidField } from "../common/errors";
import type { Config } from "../config/schema";
import { ledgerFile, type Setup, sourceSpec } from "../config/setup";
import { readNow, readTime } from "../input/fields";
import { validate } from "../input/validate";
import type { Binding } from "../ledger/binding";
import { bindingOf } from "../ledger/binding";
import type { LedgerFile } from "../ledger/connection";
import type { RunName } from "../ledger/keys";
import type { CheckSettings, PlannedCheck, Suite } from "../model/check";
import type { Receiver } from "../notify/receivers";
import { receiversOf } from "../notify/receivers";
import { addressOf } from "../source/address";
import type { SourceSpec } from "../source/mapping";
import { PRESETS } from "../source/presets/presets";
import { quote } from "../text/display";
import { suggest } from "../text/spelling";
import { isDay } from "../time/day";
import type { Zone } from "../time/zone";
import { type CheckedRunOptions, type RunOptions, runSchema } from "./options";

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
  binding: Binding;
  checks: PlannedCheck[];
  /** All that the config turns on, however this run is narrowed. */
  enabled: PlannedCheck[];
  receivers: Receiver[];
}

export function planRun(suite: Suite, input: RunOptions, setup: Setup): Plan {
  const options = validate(runSchema, input);
  const { config, zone } = setup;
  const now = readNow(options.now, zone);
  if (now > Date.now() && !options.dry_run) {
    throw invalidField(
      "now",
      "is ahead of the real clock, and would date the ledger wrongly; add --dry-run to look ahead",
    );
  }
  const since = options.since === undefined ? undefined : readSince(options.since, zone);
  if (since !== undefined && since > now)
    throw invalidField("since", "is later than now, which leaves nothing to check");

  const [source, ledger] = [sourceSpec(setup), ledgerFile(setup)];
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
    source,
    ledger,
    binding: bindingFor(ledger, source, setup),
    ...selectChecks(suite, config, options.check),
    receivers: receiversOf(setup),
  };
}

export function bindingFor(ledger: LedgerFile, source: SourceSpec, { configPath }: Setup): Binding {
  return bindingOf(ledger.path, source.url ? { address: addressOf(source.url) } : source.path, configPath);
}

function readSince(value: string, zone: Zone): number {
  if (value === "all") return Number.NEGATIVE_INFINITY;
  return isDay(value) ? zone.startOf(value) : readTime("since", value, zone);
}

/** A check that is named runs even if the config turns it off. */
export function selectChecks(
  suite: Suite,
  config: Config,
  named: string[] | undefined,
): Pick<Plan, "checks" | "enabled"> {
  const off = PRESETS[config.source.preset ?? ""]?.checksOff ?? [];
  const builtIn = suite.checks.map((check) => {
    const settings = config.checks[check.name] as CheckSettings;
    return { check, settings: { ...settings, enabled: settings.enabled ?? !off.includes(check.name) } };
  });
  const all = [...builtIn, ...(suite.custom ? config.custom : [])];
  const known = all.map(({ check }) => check.name);
  const unknown = named?.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw invalidField(
      "check",
      `${quote(unknown)} is not in the ${suite.name} suite; ${suggest(unknown, known)}`,
    );
  }
  const runs = ({ check, settings }: PlannedCheck): boolean =>
    named?.includes(check.name) || (settings.enabled === true && (!named || check.guardsOthers === true));
  return { checks: all.filter(runs), enabled: all.filter(({ settings }) => settings.enabled) };
}
