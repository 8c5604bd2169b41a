import type { Locations } from "../config/locations";
import { resolveSetup } from "../config/setup";
import { LINT_SERIES, SUPERVISE } from "../config/suites";
import type { Report } from "../model/results";
import type { RunOptions } from "../suite/options";
import { planRun } from "../suite/plan";
import { runSuite } from "../suite/run";

/** Runs the supervise suite, records it and notifies. It rejects where the call is wrong or the source unreadable. */
export async function supervise(options: RunOptions = {}, locations: Locations = {}): Promise<Report> {
  return runSuite(planRun(SUPERVISE, options, resolveSetup(locations)));
}

/** The same for the lint-series suite. */
export async function lintSeries(options: RunOptions = {}, locations: Locations = {}): Promise<Report> {
  return runSuite(planRun(LINT_SERIES, options, resolveSetup(locations)));
}
