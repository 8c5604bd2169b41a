import { groupBy } from "../common/collections";
import type { CheckTrend, Period, Trend } from "../model/results";
import { plural, thousands } from "../text/display";

export function hasData({ findings, runs }: Period): boolean {
  return findings > 0 || runs > 0;
}

export function findingsOf(period: Period): string {
  return hasData(period) ? thousands(period.findings) : "no data";
}

/** Chance alone takes two rates this many standard errors apart about one time in ten. */
const BEYOND_CHANCE = 1.64;

export const RATE_LEGEND = "A rate is new findings over the engagements, posts or runs judged.";

/** Each period's new findings per row judged, and whether they differ by more than chance. */
function ratesOf({
  current,
  previous,
}: CheckTrend): { before: number; now: number; moved: boolean } | undefined {
  if (!current.judged || !previous.judged || current.new + previous.new === 0) return undefined;
  const [before, now] = [previous.new / previous.judged, current.new / current.judged];
  const pooled = (current.new + previous.new) / (current.judged + previous.judged);
  const error = Math.sqrt(pooled * (1 / current.judged + 1 / previous.judged));
  return { before, now, moved: Math.abs(now - before) >= BEYOND_CHANCE * error };
}

function percent(rate: number): string {
  return `${Number((100 * rate).toPrecision(2))}%`;
}

/** The change in plain words. It never lets "did less" or "ran less" pass for "caught less". */
export function describeChange(check: CheckTrend): string {
  const retuned = check.daily.filter(({ settings_changed }) => settings_changed).at(-1);
  return compare(check) + (retuned ? `; settings changed ${retuned.day}` : "");
}

function compare(check: CheckTrend): string {
  const { current, previous } = check;
  if (!hasData(current)) return "no data";
  if (!hasData(previous)) return "no data before";
  const more = current.findings - previous.findings;
  const count =
    more === 0
      ? current.findings === 0
        ? "still none"
        : "no change"
      : `${thousands(Math.abs(more))} ${more > 0 ? "more" : "fewer"}`;
  const rates = ratesOf(check);
  if (rates) {
    const verdict = rates.moved ? (rates.now > rates.before ? "rose" : "fell") : "no clear move";
    return `${count}; rate ${percent(rates.before)}→${percent(rates.now)}, ${verdict}`;
  }
  if (more > 0) return count + (current.runs > previous.runs ? ", in more runs" : "");
  return count + (current.runs < previous.runs ? ", in fewer runs" : "");
}

/** By the rate where there is one, and else by the count. Undefined where there is no comparison or no change. */
export function directionOf(check: CheckTrend): "up" | "down" | undefined {
  const { current, previous } = check;
  const rates = ratesOf(check);
  const more = rates
    ? Number(rates.moved) * (rates.now - rates.before)
    : current.findings - previous.findings;
  if (!hasData(current) || !hasData(previous) || more === 0) return undefined;
  return more > 0 ? "up" : "down";
}

/** The checks that found something, or whose settings changed, and a sentence or two for all the others. */
export function foldQuiet(checks: CheckTrend[]): { busy: CheckTrend[]; quiet: string[] } {
  const isBusy = ({ daily }: CheckTrend): boolean =>
    daily.some((day) => day.findings > 0 || day.settings_changed);
  const quiet = groupBy(
    checks.filter((check) => !isBusy(check)),
    ({ current }) => (hasData(current) ? "Found nothing" : "Did not run"),
  );
  return {
    busy: checks.filter(isBusy).sort(busiestFirst),
    quiet: Array.from(quiet, ([title, its]) => `${title}: ${its.map(({ check }) => check).join(", ")}.`),
  };
}

export function describePeriods({ days, current }: Trend): string {
  return `The ${plural(days, "day")} to ${current.to}, against the ${thousands(days)} before`;
}

/** Checks that found something come first. */
function busiestFirst(a: CheckTrend, b: CheckTrend): number {
  return b.current.findings - a.current.findings || b.previous.findings - a.previous.findings;
}

/** The most findings of any one day. */
export function peakOf({ daily }: Pick<CheckTrend, "daily">): number {
  return Math.max(...daily.map(({ findings }) => findings));
}
