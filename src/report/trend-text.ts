import kleur from "kleur";
import { groupBy } from "../common/collections";
import type { CheckTrend, Trend } from "../model/results";
import {
  describeChange,
  describePeriods,
  directionOf,
  findingsOf,
  foldQuiet,
  peakOf,
  RATE_LEGEND,
} from "./change";

const BARS = "▁▂▃▄▅▆▇█";
const MOST_CELLS = 7;
const COLOURS = { up: kleur.red, down: kleur.green };

export function trendText(trend: Trend): string {
  if (trend.checks.length === 0) return `${describePeriods(trend)}: no data.\n`;
  const daysPerCell = Math.ceil(trend.days / MOST_CELLS);
  const tables = Array.from(
    groupBy(trend.checks, ({ suite }) => suite),
    ([suite, checks]) => table(suite, checks, daysPerCell),
  );
  const cell = daysPerCell === 1 ? "Each bar is a day." : `Each bar is the worst of ${daysPerCell} days.`;
  const legend = kleur.dim(`${cell}  · ran and found nothing  ? did not run\n${RATE_LEGEND}`);
  return `${[kleur.bold(describePeriods(trend)), ...tables, legend].join("\n\n")}\n`;
}

function table(suite: string, checks: CheckTrend[], daysPerCell: number): string {
  const { busy: sorted, quiet } = foldQuiet(checks);
  const header = [suite, "", "before", "now", "runs", "change"];
  const rows = sorted.map((check) => [
    check.check,
    sparkline(check.daily, daysPerCell),
    findingsOf(check.previous),
    findingsOf(check.current),
    `${check.previous.runs}→${check.current.runs}`,
    describeChange(check),
  ]);
  const widths = header.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]): string =>
    cells
      .map((text, column) =>
        column >= 2 && column <= 4 ? text.padStart(widths[column] ?? 0) : text.padEnd(widths[column] ?? 0),
      )
      .join("  ")
      .trimEnd();
  const lines = sorted.map((check, index) => {
    const direction = directionOf(check);
    return (direction ? COLOURS[direction] : String)(line(rows[index] ?? []));
  });
  return [kleur.dim(line(header)), ...lines, ...quiet.map((line) => kleur.dim(line))].join("\n");
}

/** The earlier period, a space, then the current one, on one scale. */
function sparkline(daily: CheckTrend["daily"], daysPerCell: number): string {
  const peak = peakOf({ daily });
  const half = (days: CheckTrend["daily"]): string =>
    Array.from({ length: Math.ceil(days.length / daysPerCell) }, (_, cell) => {
      const span = days.slice(cell * daysPerCell, (cell + 1) * daysPerCell);
      const worst = peakOf({ daily: span });
      if (worst > 0) return BARS[Math.ceil((worst / peak) * BARS.length) - 1];
      return span.some(({ runs }) => runs > 0) ? "·" : "?";
    }).join("");
  return `${half(daily.slice(0, daily.length / 2))} ${half(daily.slice(daily.length / 2))}`;
}
