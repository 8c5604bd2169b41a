import { foldName } from "../text/unicode";
import { LABELS, type Labels } from "./finding";

export const FORMAT_NAMES = ["slack", "discord", "teams", "google-chat", "telegram", "ntfy", "json"] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

export const MATCH_KEYS = [...LABELS, "check", "suite"] as const;

/** Which findings a receiver hears of: those that have one of the listed values for every key. */
export type Match = Partial<Record<(typeof MATCH_KEYS)[number], string[]>>;

/** A finding that lacks a label does not match any list for it. */
export function matches(match: Match, finding: Labels & { check: string; suite: string }): boolean {
  return MATCH_KEYS.every((key) => {
    const [wanted, value] = [match[key], finding[key]];
    return !wanted || (value !== undefined && wanted.some((one) => foldName(one) === foldName(value)));
  });
}
