import { invalidField } from "../common/errors";
import { LABELS, type Labels } from "../model/finding";
import { quote } from "../text/display";
import { likelySpelling, suggest } from "../text/spelling";
import { foldName } from "../text/unicode";
import type { Ledger } from "./ledger";

const MOST_LISTED = 30;

export function rememberLabels(ledger: Ledger, seen: Labels[]): void {
  for (const label of LABELS) {
    const values = new Set(seen.map((labels) => labels[label]));
    values.delete(undefined);
    ledger.insert("label_values", [...values], { label, value: (value) => value }, "ignore");
  }
}

export function knownValues(ledger: Ledger, label: string): string[] {
  return ledger.json("json_quote(value)", "FROM label_values WHERE label = ?", label);
}

/** A misspelt filter would otherwise say that all is well. */
export function requireKnownLabels(ledger: Ledger, filter: Labels): void {
  for (const [label, value] of Object.entries(filter)) {
    const known = knownValues(ledger, label);
    if (known.some((spelling) => foldName(spelling) === foldName(value))) continue;
    const offered =
      likelySpelling(value, known) || known.length <= MOST_LISTED
        ? known
        : [...known.slice(0, MOST_LISTED), "…"];
    const next = known.length > 0 ? suggest(value, offered) : `none has had any ${label}`;
    throw invalidField(label, `${quote(value)} is in no finding or row so far; ${next}`);
  }
}
