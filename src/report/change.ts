import type { CheckTrend, Period, Trend } from "../model/results";
import { plural, thousands } from "../text/display";

export function hasData({ findings, runs }: Period): boolean {
  return findings > 0 || runs > 0;
}

export function findingsOf(period: Period): string {
  return hasData(period) ? thousands(period.findings) : "no data";
}

/** The change in plain words. It never lets "ran less" pass for "caught less". */
export function describeChange({ current, previous }: CheckTrend): string {
  if (!hasData(current)) return "no data";
  if (!hasData(previous)) return "no data before";
  const more = current.findings - previous.findings;
  if (more > 0) return `${thousands(more)} more${current.runs > previous.runs ? ", in more runs" : ""}`;
  const caveat = current.runs < previous.runs ? ", in fewer runs" : "";
  if (more < 0) return `${thousands(-more)} fewer${caveat}`;
  return `${current.findings === 0 ? "still none" : "no change"}${caveat}`;
}

/** Up for more findings, down for fewer, and undefined where there is no comparison or no change. */
export function directionOf({ current, previous }: CheckTrend): "up" | "down" | undefined {
  if (!hasData(current) || !hasData(previous) || current.findings === previous.findings) return undefined;
  return current.findings > previous.findings ? "up" : "down";
}

export function describePeriods({ days, current }: Trend): string {
  return `The ${plural(days, "day")} to ${current.to}, against the ${thousands(days)} before`;
}

/** Checks that found something come first. */
export function busiestFirst(a: CheckTrend, b: CheckTrend): number {
  return b.current.findings - a.current.findings || b.previous.findings - a.previous.findings;
}

/** The most findings of any one day. */
export function peakOf({ daily }: Pick<CheckTrend, "daily">): number {
  return Math.max(...daily.map(({ findings }) => findings));
}
