import type * as v from "valibot";
import type { Severity } from "../common/severity";
import type { Zone } from "../time/zone";
import type { ColumnPath, Entity } from "./columns";
import type { Finding, Kind } from "./finding";
import type { Rows } from "./rows";

/** What a check may need and a run may lack. "runs.counts" is a claimed count with rows to hold against it. */
export type Data = Entity | ColumnPath | "runs.counts" | "ledger";
export type Available = Pick<ReadonlySet<Data>, "has">;

export interface Context<Settings, Memory = never> {
  settings: Settings;
  zone: Zone;
  /** Where the window of events opens: -Infinity for all of history. */
  from: number;
  now: number;
  available: Available;
  /** What the rule returned at its last recorded run on this source. */
  memory: Memory;
  /** The suite's checks that are turned on. */
  checks: PlannedCheck[];
}

type SettingsOf<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>;

export interface Check<Entries extends v.ObjectEntries = v.ObjectEntries, Memory = unknown> {
  name: string;
  kind: Exclude<Kind, "outside">;
  severity: Severity;
  /** The rows over which the trend gives its rate. */
  about?: Entity;
  /** Without all of these the check is skipped. Of an inner list, any one will do. */
  needs: (Data | Data[])[];
  /** What it also reads, where the source has it. */
  uses?(settings: SettingsOf<Entries>, checks: PlannedCheck[]): Data[];
  settings?: Entries;
  /** For a rule that remembers: its memory at its first run. */
  firstMemory?: Memory;
  /** It says whether the other checks can be trusted, so naming those does not leave it out. */
  guardsOthers?: true;
  /** Its findings stay open while their post is being retried. */
  outlastsRetries?: true;
  /** It holds one time against another, so an event at an uncertain time proves nothing. */
  comparesTimes?: true;
  /** Its settings are in local time, so another zone is a change to them. */
  usesZone?: true;
  /** For a custom check: the SELECT that gives its findings. */
  sql?: string;
  /** Why these settings leave nothing to check, if they do. */
  skip?(settings: SettingsOf<Entries>, available: Available): string | undefined;
  /** What the rule cannot see although it runs, as a sentence for the report. */
  caveat?(rows: Rows, available: Available): string | undefined;
  /** How far before the window the rule must see. */
  lookback?(settings: SettingsOf<Entries>, entity: Entity | undefined, memory: Memory): number;
  /** It may return a JSON value, to have as its memory next time. That is stored as it is, so mask any name in it. */
  find(rows: Rows, context: Context<SettingsOf<Entries>, Memory>): Iterable<Finding, Memory | undefined>;
}

export type CheckSettings = { enabled?: boolean; severity: Severity } & Record<string, unknown>;

export interface PlannedCheck {
  check: Check;
  settings: CheckSettings;
}

export interface Suite {
  name: string;
  checks: Check[];
  /** The entities whose bad rows it reports. */
  judges: Entity[];
  /** Whether the config's custom checks run with it. */
  custom: boolean;
}

/** Gives a rule the types of its own settings and memory, and lets checks share one list. */
export function defineCheck<Entries extends v.ObjectEntries, Memory>(check: Check<Entries, Memory>): Check {
  return check as Check;
}

/** All that a check reads, given the suite's `checks`. */
export function dataOf({ check, settings }: PlannedCheck, checks: PlannedCheck[]): Data[] {
  return [...check.needs.flat(), ...(check.uses?.(settings, checks) ?? [])];
}

export function entityOf(data: Data): Entity | undefined {
  return data === "ledger" ? undefined : (data.split(".")[0] as Entity);
}
