import { groupBy } from "../common/collections";
import { worstFirst } from "../common/severity";
import type { CheckTrend, OpenFinding, Trend } from "../model/results";
import { plural, thousands } from "../text/display";
import type { Zone } from "../time/zone";
import {
  busiestFirst,
  describeChange,
  describePeriods,
  directionOf,
  findingsOf,
  hasData,
  peakOf,
} from "./change";
import { Markup, markup } from "./markup";
import { TREND_STYLE } from "./trend-style";

/** One page that needs no script and no network. */
export function trendHtml(trend: Trend, open: OpenFinding[], zone: Zone): string {
  const cards = (checks: CheckTrend[], render: (check: CheckTrend) => Markup): Markup =>
    markup`<div class="cards">${checks.toSorted(busiestFirst).map(render)}</div>`;
  const suites = Array.from(
    groupBy(trend.checks, ({ suite }) => suite),
    ([suite, checks]) => markup`<h2>${suite}</h2>
${cards(
  checks.filter((check) => peakOf(check) > 0),
  (check) => card(check, trend),
)}
${cards(
  checks.filter((check) => peakOf(check) === 0),
  quietCard,
)}`,
  );
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>supervise trend, ${trend.current.to}</title>
<style>${new Markup(TREND_STYLE)}</style>
</head>
<body>
<h1>Is a check catching more or less?</h1>
<p class="soft">${describePeriods(trend)}. Each bar is a day: blue now, grey before.
A thin line is a day with nothing found, and a gap is a day with no run.</p>
${suites.length > 0 ? suites : markup`<p>No data.</p>`}
${findingList(
  "Open findings",
  open.filter(({ holds }) => holds),
  zone,
)}
${findingList(
  "Also reported in the last week",
  open.filter(({ holds }) => !holds),
  zone,
)}
</body>
</html>
`.source;
}

function card(check: CheckTrend, trend: Trend): Markup {
  const { current, previous } = check;
  const fresh = current.new > 0 ? ` (${thousands(current.new)} new)` : "";
  const before = hasData(previous) ? `${findingsOf(previous)} in ${plural(previous.runs, "run")}` : "no data";
  return markup`<article>
<div class="row"><h3>${check.check}</h3><span class="${directionOf(check) ?? "soft"}">${describeChange(check)}</span></div>
<p><b class="figure">${findingsOf(current)}</b> ${hasData(current) ? `found${fresh} in ${plural(current.runs, "run")}` : ""}
<br><small>Before: ${before}</small></p>
${chart(check)}
<div class="row"><small>${trend.previous.from}</small><small>peak ${thousands(peakOf(check))}</small><small>${trend.current.to}</small></div>
</article>`;
}

/** A check that found nothing takes little room, so that the open findings are not far down on a phone. */
function quietCard(check: CheckTrend): Markup {
  const runs = hasData(check.current) ? `none in ${plural(check.current.runs, "run")}` : "no data";
  return markup`<article class="quiet"><div class="row"><h3>${check.check}</h3><small>${runs}</small></div>${chart(check)}</article>`;
}

function chart(trend: CheckTrend): Markup {
  const { check, daily } = trend;
  const peak = peakOf(trend);
  const top = peak > 0 ? 100 : 15;
  const bars = daily.map(({ day, findings, runs }, index) => {
    const height = findings > 0 ? Math.max(8, Math.round((findings / peak) * top)) : runs > 0 ? 3 : 0;
    const period = index < daily.length / 2 ? "before" : "now";
    return markup`<rect class="${period}" x="${index * 10 + 1}" y="${top - height}" width="8" height="${height}"><title>${day}: ${plural(findings, "finding")}, ${plural(runs, "run")}</title></rect>`;
  });
  return markup`<svg viewBox="0 0 ${daily.length * 10} ${top}" preserveAspectRatio="none" role="img" aria-label="Findings of ${check} per day">${bars}</svg>`;
}

function findingList(title: string, findings: OpenFinding[], zone: Zone): Markup {
  const items = findings.toSorted(worstFirst).map(
    ({ severity, check, target, text, first_seen, acked }) => markup`<li>
<div class="row"><span><span class="${severity}">${severity}</span> <b>${check}</b> <bdi>${target}</bdi></span>
<small>${acked ? "acknowledged, " : ""}first seen ${zone.format(Date.parse(first_seen))}</small></div>
<bdi>${text}</bdi></li>`,
  );
  const list = items.length > 0 ? markup`<ul>${items}</ul>` : markup`<p class="soft">None.</p>`;
  return markup`<h2>${title} <small>${thousands(items.length)}</small></h2>\n${list}`;
}
