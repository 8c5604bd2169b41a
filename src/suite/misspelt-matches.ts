import { BUILT_IN_SUITES } from "../config/suites";
import { knownChecks } from "../ledger/check-states";
import { knownValues } from "../ledger/labels";
import type { Ledger } from "../ledger/ledger";
import { lastRuns } from "../ledger/runs";
import { quote } from "../text/display";
import { likelySpelling } from "../text/spelling";
import { foldName } from "../text/unicode";
import type { Plan } from "./plan";

/** A receiver with a slip in its `match` would hear nothing, ever. It is no error: a new client has no rows yet. */
export function misspeltMatches(ledger: Ledger, { receivers }: Plan): string[] {
  return receivers.flatMap(({ title, channels }) =>
    Object.entries(channels[0]?.match ?? {}).flatMap(([key, values = []]) => {
      const known = namesOf(ledger, key).map(foldName);
      return values.flatMap((value) => {
        const likely = !known.includes(foldName(value)) && likelySpelling(value, known);
        return likely
          ? `The ${title} matches the ${key} ${quote(value)}, which nothing has had; did you mean ${quote(likely)}?`
          : [];
      });
    }),
  );
}

function namesOf(ledger: Ledger, key: string): string[] {
  if (key === "check") return knownChecks(ledger);
  if (key !== "suite") return knownValues(ledger, key);
  return [
    ...BUILT_IN_SUITES.map(({ name }) => name),
    ...lastRuns(ledger, Date.now()).map(({ suite }) => suite),
  ];
}
