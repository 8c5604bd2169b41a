import type { Severity } from "../common/severity";
import { foldName } from "../text/unicode";
import type { Entity } from "./columns";

/**
 * An event happened at a time and is reported on one day. A state holds until it is mended. A transient
 * finding is reported for as long as it is seen, and never resolved. An outside one is another program's.
 */
export type Kind = "event" | "state" | "transient" | "outside";

export const LABELS = ["platform", "account", "phase"] as const;
export type Label = (typeof LABELS)[number];
export type Labels = Partial<Record<Label, string>>;

/** What a rule yields. */
export interface Finding {
  target: string;
  /** One line, with nothing in it that changes by itself. */
  text: string;
  /** What like findings have in common. By default, the text after its labels. */
  reason?: string;
  labels?: Labels;
  detail?: Record<string, unknown>;
  /** Where it is not of its check's own kind. */
  kind?: Kind;
  /** When an event happened. The runner drops those outside the window. */
  at?: number;
  /** For an event that went on after `at`: when it was last known to hold. */
  until?: number;
  /** How many rows it stands for, where more of them is news. */
  extent?: number;
  /** While it is found, nothing about this entity is resolved. */
  doubts?: Entity;
}

/** A finding with the check that made it. */
export interface Judged extends Finding {
  check: string;
  kind: Kind;
  severity: Severity;
  /** For an outside finding: stands in for a text that changes. */
  id?: string | null;
}

/** A finding as it is stored and shown: keyed, and with its secrets masked. */
export interface Verdict extends Pick<Judged, "kind" | "at" | "extent"> {
  key: string;
  findingId: string;
  check: string;
  target: string;
  severity: Severity;
  text: string;
  /** Canonical JSON. */
  detail: string;
  labels: Labels;
  cause: string;
}

/** Those of the labels that a row, a lane or a query has. */
export function labelsOf(holder: Partial<Record<Label, string | null>>): Labels {
  const labels: Labels = {};
  for (const label of LABELS) if (holder[label]) labels[label] = holder[label];
  return labels;
}

/** Such as "threads/acme" or "publish", with which a finding's text begins. */
export function nameOf({ platform, account, phase }: Partial<Record<Label, string | null>>): string {
  const first = platform ?? phase;
  return first && account ? `${first}/${account}` : (first ?? account ?? "");
}

/** The same thing for each label, as for the fields of a schema. */
export function labelEntries<Value>(value: Value): Record<Label, Value> {
  return Object.fromEntries(LABELS.map((label) => [label, value])) as Record<Label, Value>;
}

export function sameLabels(a: Labels, b: Labels): boolean {
  return LABELS.every((label) => a[label] === b[label]) || labelsKey(a) === labelsKey(b);
}

/** The same for labels that are the same, in any case. */
export function labelsKey(labels: Labels): string {
  return JSON.stringify(LABELS.map((label) => foldName(labels[label] ?? "")));
}

/** The name under which a check's own failure is reported, and what its target begins with. */
export const CHECK_ERROR = "check-error";
export const CHECK_TARGET = "check/";

/** The target of a run's summary, and so of no finding. */
export const SUMMARY_TARGET = "(all)";

/** Whether it has each label that the filter names, in any case. */
export function hasLabels(labels: Labels, filter: Labels): boolean {
  return LABELS.every((label) => !filter[label] || foldName(filter[label]) === foldName(labels[label] ?? ""));
}

/** Such as "platform threads, account acme". */
export function describeLabels(labels: Labels): string {
  return Object.entries(labels)
    .map((entry) => entry.join(" "))
    .join(", ");
}
