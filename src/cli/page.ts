import { resolveSetup } from "../config/setup";
import { labelsOf } from "../model/finding";
import type { Status } from "../model/results";
import { statusOrEmpty } from "../operations/status";
import { checkTrend } from "../operations/trend";
import { page } from "../report/page";
import type { Call } from "./command";

/** The one page that both `status` and `trend` give. */
export function renderPage(
  { options: { days, fail_on: _failOn, ...filters }, locations }: Call,
  open?: Status,
): string {
  const trend = checkTrend({ ...filters, days }, locations);
  return page(
    open ?? statusOrEmpty(filters, locations),
    trend,
    labelsOf(filters),
    resolveSetup(locations).zone,
  );
}
