import { groupBy } from "../common/collections";
import type { CheckTrend, Trend } from "../model/results";
import { plural, thousands } from "../text/display";
import {
  describeChange,
  describePeriods,
  directionOf,
  findingsOf,
  foldQuiet,
  hasData,
  peakOf,
  RATE_LEGEND,
} from "./change";
import { type Markup, markup } from "./markup";

export function trendHtml(trend: Trend): Markup {
  const suites = Array.from(
    groupBy(trend.checks, ({ suite }) => suite),
    ([suite, checks]) => {
      const { busy, quiet } = foldQuiet(checks);
      return markup`<h3 class="suite">${suite}</h3>
<div class="cards">${busy.map((check) => card(check, trend))}</div>
${quiet.map((line) => markup`<p class="soft">${line}</p>`)}`;
    },
  );
  return markup`<h2>Is a check catching more or less?</h2>
<p class="soft">${describePeriods(trend)}. Each bar is a day: blue now, grey before.
A thin line is a day with nothing found, and a gap is a day with no run. ${RATE_LEGEND}</p>
${suites.length > 0 ? suites : markup`<p>No data.</p>`}`;
}

function card(check: CheckTrend, trend: Trend): Markup {
  const { current, previous } = check;
  const fresh = current.new > 0 ? ` (${thousands(current.new)} new)` : "";
  const before = hasData(previous) ? `${findingsOf(previous)} in ${plural(previous.runs, "run")}` : "no data";
  const judged =
    current.judged === null
      ? ""
      : `. Rows judged: ${previous.judged === null ? "unknown" : thousands(previous.judged)} before, ${thousands(current.judged)} now`;
  return markup`<article>
<div class="row"><h3>${check.check}</h3><span class="${directionOf(check) ?? "soft"}">${describeChange(check)}</span></div>
<p><b class="figure">${findingsOf(current)}</b> ${hasData(current) ? `found${fresh} in ${plural(current.runs, "run")}` : ""}
<br><small>Before: ${before}${judged}</small></p>
${chart(check)}
<div class="row"><small>${trend.previous.from}</small><small>peak ${thousands(peakOf(check))}</small><small>${trend.current.to}</small></div>
</article>`;
}

function chart(trend: CheckTrend): Markup {
  const { check, daily } = trend;
  const peak = peakOf(trend);
  const top = 100;
  const bars = daily.map(({ day, findings, runs, settings_changed }, index) => {
    const height = findings > 0 ? Math.max(8, Math.round((findings / peak) * top)) : runs > 0 ? 3 : 0;
    const period = index < daily.length / 2 ? "before" : "now";
    const mark = settings_changed
      ? markup`<rect class="retuned" x="${index * 10}" width="0.6" height="${top}"><title>${day}: settings changed</title></rect>`
      : [];
    return markup`${mark}<rect class="${period}" x="${index * 10 + 1}" y="${top - height}" width="8" height="${height}"><title>${day}: ${plural(findings, "finding")}, ${plural(runs, "run")}</title></rect>`;
  });
  return markup`<svg viewBox="0 0 ${daily.length * 10} ${top}" preserveAspectRatio="none" role="img" aria-label="Findings of ${check} per day">${bars}</svg>`;
}
