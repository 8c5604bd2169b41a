import * as v from "valibot";
import type { Locations } from "../config/locations";
import { ledgerFile, resolveSetup } from "../config/setup";
import { BUILT_IN_SUITES } from "../config/suites";
import { described, name, wholeNumber } from "../input/fields";
import { closedObject, validate } from "../input/validate";
import { existing, readLedger } from "../ledger/connection";
import { lastReported } from "../ledger/findings";
import { requireKnownLabels } from "../ledger/labels";
import type { Ledger } from "../ledger/ledger";
import { readTrend, type TrendQuery } from "../ledger/trend";
import { toReported } from "../lifecycle/reported";
import { hasLabels, labelsOf } from "../model/finding";
import type { OpenFinding, Trend } from "../model/results";
import { asOf, labelFilter, readAsOf } from "./filters";

export const trendSchema = closedObject({
  days: v.optional(described(wholeNumber(1, 3660), "The length of each period."), 7),
  suite: v.optional(name),
  ...labelFilter,
  now: asOf,
});

export type TrendInput = v.InferInput<typeof trendSchema>;

/** Per check, the last days against those before them. */
export function checkTrend(input: TrendInput = {}, locations: Locations = {}): Trend {
  return ask(input, locations, readTrend);
}

/** The states that are open, and the other findings of the week before each suite's last run. */
export function openFindings(input: TrendInput = {}, locations: Locations = {}): OpenFinding[] {
  return ask(input, locations, (ledger, { now, suite, labels }) =>
    lastReported(ledger, now)
      .filter(
        ({ life, verdict }) => life.suite === (suite ?? life.suite) && hasLabels(verdict.labels, labels),
      )
      .map(({ life, verdict }) => ({ ...toReported(life, verdict, now), holds: life.kind === "state" })),
  );
}

function ask<Answer>(
  input: TrendInput,
  locations: Locations,
  answer: (ledger: Ledger, query: TrendQuery & { now: number }) => Answer,
): Answer {
  const request = validate(trendSchema, input);
  const setup = resolveSetup(locations);
  const now = readAsOf(request.now, setup.zone);
  const labels = labelsOf(request);
  const builtIn = new Map(
    BUILT_IN_SUITES.flatMap((suite) =>
      suite.checks.map(({ name, about }) => [`${suite.name} ${name}`, about] as const),
    ),
  );
  return readLedger(existing(ledgerFile(setup)), (ledger) => {
    requireKnownLabels(ledger, labels);
    return answer(ledger, { ...request, now, today: setup.zone.dayOf(now), labels, builtIn });
  });
}
