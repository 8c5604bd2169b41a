import type { Status } from "../model/results";
import { plural, thousands } from "../text/display";
import { DAY } from "../time/duration";
import type { Zone } from "../time/zone";
import { ago } from "./ago";

/** Said before all else: with no runs, an empty list does not mean that all is well. */
export function silentSuites({ at, suites }: Status): string[] {
  if (suites.length === 0) return ["Nothing has run yet."];
  return suites.flatMap(({ suite, last_run }) => {
    if (last_run === null) return `${suite} has only runs that are dated ahead of this machine's clock.`;
    return Date.parse(at) - Date.parse(last_run) > DAY
      ? `${suite} has not run for over a day: its last run was ${ago(last_run, at)}.`
      : [];
  });
}

export function statusHeadline({ findings }: Status): string {
  const open = findings.filter(({ acked }) => !acked);
  const causes = plural(new Set(open.map(({ cause }) => cause)).size, "cause");
  const acked =
    open.length < findings.length ? `, ${thousands(findings.length - open.length)} acknowledged` : "";
  return (open.length > 0 ? `${thousands(open.length)} open, with ${causes}` : "Nothing is open") + acked;
}

export function lastRunsOf({ suites }: Status, zone: Zone): string[] {
  return suites.flatMap(({ suite, last_run }) =>
    last_run ? `${suite} last ran ${zone.format(Date.parse(last_run))}` : [],
  );
}
