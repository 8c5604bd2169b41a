import type * as v from "valibot";
import type { Severity } from "../common/severity";
import type { Zone } from "../time/zone";
import type { Count, Entity, Rows } from "./rows";

/**
 * An event happened at a time and is reported on one day. A state holds until it is mended.
 * A passing finding is reported for as long as it is seen, and never resolved.
 */
export type Kind = "event" | "state" | "passing";

/** Data that a source may lack. The reader fetches the costly kinds only for a check that needs them. */
export type Data =
  | Entity
  | "runs.counts"
  | `runs.${Count}`
  | "engagements.run_id"
  | "posts.run_id"
  | "engagements.target"
  | "posts.caption"
  | "posts.external_id"
  | "posts.scheduled_at"
  | "posts.published_at";

export type Available = Pick<ReadonlySet<Data>, "has">;

export interface Finding {
  target: string;
  /** One line, with nothing in it that changes by itself. */
  text: string;
  detail?: Record<string, unknown>;
  /** When an event happened. The runner drops those outside the window. */
  at?: number;
}

export interface Context<Settings> {
  settings: Settings;
  zone: Zone;
  /** Where the window opens: -Infinity for all of history, and `now` for a state. */
  from: number;
  now: number;
}

type SettingsOf<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>;

export interface Check<Entries extends v.ObjectEntries = v.ObjectEntries> {
  name: string;
  kind: Kind;
  severity: Severity;
  /** Without all of these the check is skipped. Of an inner list, any one will do. */
  needs: (Data | Data[])[];
  settings?: Entries;
  /** Why these settings leave nothing to check, if they do. */
  skip?(settings: SettingsOf<Entries>, available: Available): string | undefined;
  /** What the rule cannot see although it runs, as a sentence for the report. */
  caveat?(rows: Rows, available: Available): string | undefined;
  /** How far before the window the rule must see. */
  lookback?(settings: SettingsOf<Entries>): number;
  find(rows: Rows, context: Context<SettingsOf<Entries>>): Iterable<Finding>;
}

/** Gives a rule the types of its own settings, and lets checks share one list. */
export function defineCheck<Entries extends v.ObjectEntries>(check: Check<Entries>): Check {
  return check as Check;
}

/** The name under which a check's own failure is reported, and what its target begins with. */
export const CHECK_ERROR = "check-error";
export const CHECK_TARGET = "check/";

/** The target of a run's summary, and so of no finding. */
export const SUMMARY_TARGET = "(all)";
