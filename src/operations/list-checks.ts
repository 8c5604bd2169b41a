import * as v from "valibot";
import type { Locations } from "../config/locations";
import { ledgerFile, resolveSetup } from "../config/setup";
import { boolean, day, described, name, runId, string, text, wholeNumber } from "../input/fields";
import { LIMITS } from "../input/limits";
import { closedObject, validate } from "../input/validate";
import { existing, readLedger } from "../ledger/connection";
import { requireKnownLabels } from "../ledger/labels";
import { listRows } from "../ledger/list";
import { labelsOf } from "../model/finding";
import type { CheckPage } from "../model/results";
import { labelFilter } from "./filters";

export const listSchema = closedObject({
  suite: v.optional(name),
  check: v.optional(name),
  target: v.optional(text(LIMITS.text)),
  day: v.optional(described(day, "YYYY-MM-DD")),
  run_id: v.optional(described(runId, "All that this run saw, with its replays and its summary.")),
  key: v.optional(text(LIMITS.text)),
  ...labelFilter,
  summaries: v.optional(described(boolean, "Only the summaries, one for each run.")),
  limit: v.optional(described(wholeNumber(0), "How many rows at most; 0 for as many as can be."), 100),
  cursor: v.optional(
    described(
      v.pipe(string, v.regex(/^\d{1,15}$/, "must be a next_cursor as it was given")),
      "The next_cursor of the page before.",
    ),
  ),
});

export type ListChecksInput = v.InferInput<typeof listSchema>;

/** The ledger's rows, newest first. */
export function listChecks(input: ListChecksInput = {}, locations: Locations = {}): CheckPage {
  const query = validate(listSchema, input);
  return readLedger(existing(ledgerFile(resolveSetup(locations))), (ledger) => {
    requireKnownLabels(ledger, labelsOf(query));
    return listRows(ledger, query);
  });
}
