import * as v from "valibot";
import { invalidField } from "../common/errors";
import type { Locations } from "../config/locations";
import { ledgerFile, resolveSetup } from "../config/setup";
import { BUILT_IN_SUITES } from "../config/suites";
import { name } from "../input/fields";
import { closedObject, validate } from "../input/validate";
import { existing, readLedger } from "../ledger/connection";
import { currentFindings } from "../ledger/findings";
import { requireKnownLabels } from "../ledger/labels";
import { lastRuns, runAt } from "../ledger/runs";
import type { Life } from "../lifecycle/life";
import { failsOn, toReported } from "../lifecycle/reported";
import { hasLabels, labelsOf } from "../model/finding";
import type { Status } from "../model/results";
import { runSchema } from "../suite/options";
import { quote } from "../text/display";
import { suggest } from "../text/spelling";
import { iso } from "../time/day";
import { asOf, labelFilter, readAsOf } from "./filters";

export const statusSchema = closedObject({
  suite: v.optional(name),
  ...labelFilter,
  now: asOf,
  fail_on: runSchema.entries.fail_on,
});

export type StatusInput = v.InferInput<typeof statusSchema>;

/** The open states, and the other findings of the last seven days, from the ledger alone. */
export function status(input: StatusInput = {}, locations: Locations = {}): Status {
  return readStatus(input, locations, requireKnownSuite);
}

/** The same beside a trend, for which a suite that has never run is no error but "no data". */
export function statusOrEmpty(input: StatusInput, locations: Locations): Status {
  return readStatus(input, locations);
}

function readStatus(input: StatusInput, locations: Locations, checkSuite?: typeof requireKnownSuite): Status {
  const request = validate(statusSchema, input);
  const setup = resolveSetup(locations);
  const now = readAsOf(request.now, setup.zone);
  const labels = labelsOf(request);
  // Only for a look back: a clock that is behind must hide nothing.
  const hasHappened = ({ happenedAt }: Life): boolean =>
    request.now === undefined || (happenedAt ?? now) <= now;
  return readLedger(existing(ledgerFile(setup)), (ledger) => {
    requireKnownLabels(ledger, labels);
    const known = lastRuns(ledger, Date.now());
    checkSuite?.(request.suite, known);
    const suites = known.filter(({ suite }) => suite === (request.suite ?? suite));
    const findings = suites.flatMap(({ suite, at }) => {
      const lastRun = runAt(ledger, suite, at);
      return currentFindings(ledger, suite, now)
        .filter(({ life, verdict }) => hasLabels(verdict.labels, labels) && hasHappened(life))
        .map(({ life, verdict }) => ({ suite, ...toReported(life, verdict, now, lastRun) }));
    });
    // The name of an owner's own suite may tell of another account.
    const isShown = ({ suite }: { suite: string }): boolean =>
      Object.keys(labels).length === 0 ||
      BUILT_IN_SUITES.some(({ name }) => name === suite) ||
      findings.some((finding) => finding.suite === suite);
    return {
      at: iso(now),
      suites: suites
        .filter(isShown)
        .map(({ suite, at }) => ({ suite, last_run: at === null ? null : iso(at) })),
      findings,
      exit_status: failsOn(findings, request.fail_on) ? 1 : 0,
    };
  });
}

function requireKnownSuite(named: string | undefined, known: { suite: string }[]): void {
  const names = known.map(({ suite }) => suite);
  if (named !== undefined && !names.includes(named))
    throw invalidField("suite", `${quote(named)} has never run; ${suggest(named, names)}`);
}
