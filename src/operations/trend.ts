import * as v from "valibot";
import type { Locations } from "../config/locations";
import { ledgerFile, resolveSetup } from "../config/setup";
import { described, name, readNow, string, wholeNumber } from "../input/fields";
import { closedObject, validate } from "../input/validate";
import { existing, type LedgerFile, readLedger } from "../ledger/connection";
import { lastReported } from "../ledger/findings";
import { readTrend } from "../ledger/trend";
import { toReported } from "../lifecycle/reported";
import type { OpenFinding, Trend } from "../model/results";
import { addDays, isDay } from "../time/day";

export const trendSchema = closedObject({
  days: v.optional(described(wholeNumber(1, 3660), "The length of each period."), 7),
  suite: v.optional(name),
  now: v.optional(described(string, "An ISO 8601 time or date on which the current period ends.")),
});

export type TrendInput = v.InferInput<typeof trendSchema>;

/** Per check, the last days against those before them. */
export function checkTrend(input: TrendInput = {}, locations: Locations = {}): Trend {
  const { file, today, days, suite } = question(input, locations);
  return readLedger(file, (ledger) => readTrend(ledger, today, days, suite));
}

/** The states that are open, and the other findings of the last week. */
export function openFindings(input: TrendInput = {}, locations: Locations = {}): OpenFinding[] {
  const { file, now, suite } = question(input, locations);
  return readLedger(file, (ledger) => lastReported(ledger, now))
    .filter(({ life }) => life.suite === (suite ?? life.suite))
    .map(({ life, verdict }) => ({ ...toReported(life, verdict, now), holds: life.kind === "state" }));
}

function question(
  input: TrendInput,
  locations: Locations,
): { file: LedgerFile; now: number; today: string; days: number; suite?: string } {
  const { now: given, ...query } = validate(trendSchema, input);
  const setup = resolveSetup(locations);
  const now = given && isDay(given) ? setup.zone.startOf(addDays(given, 1)) - 1 : readNow(given, setup.zone);
  return { ...query, file: existing(ledgerFile(setup)), now, today: setup.zone.dayOf(now) };
}
