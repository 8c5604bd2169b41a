import { groupBy } from "../common/collections";
import { describeLabels, type Labels } from "../model/finding";
import type { ReportedFinding, Status, Trend } from "../model/results";
import { maskSecrets } from "../secrets/mask";
import { plural } from "../text/display";
import type { Zone } from "../time/zone";
import { type Fold, foldByCause } from "./fold";
import { Markup, markup } from "./markup";
import { PAGE_STYLE } from "./page-style";
import { lastRunsOf, silentSuites, statusHeadline } from "./status";
import { trendHtml } from "./trend-html";

/** Of one check. The rest wait behind a click, so that the trend is never far down. */
const MOST_CAUSES = 6;

/** What is open, then the trend, in one page that needs no script and no network. */
export function page(status: Status, trend: Trend, filter: Labels, zone: Zone): string {
  const title = ["supervise", maskSecrets(describeLabels(filter))].filter(Boolean).join(": ");
  const asOf = [`As of ${zone.format(Date.parse(status.at))}`, ...lastRunsOf(status, zone)].join(" · ");
  const acked = status.findings.filter((finding) => finding.acked);
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}, ${trend.current.to}</title>
<style>${new Markup(PAGE_STYLE)}</style>
</head>
<body>
<h1>${title}</h1>
${silentSuites(status).map((line) => markup`<p class="error"><b>${line}</b></p>`)}
<p class="soft">${asOf}</p>
<h2>${statusHeadline(status)}</h2>
${causeList(
  status.findings.filter((finding) => !finding.acked),
  zone,
)}
${acked.length > 0 ? folded(`${plural(acked.length, "finding")} acknowledged`, [causeList(acked, zone)]) : []}
${trendHtml(trend)}
</body>
</html>
`.source;
}

function causeList(findings: ReportedFinding[], zone: Zone): Markup {
  const items = [...groupBy(foldByCause(findings), ({ first }) => first.check)].flatMap(([check, folds]) => {
    const all = folds.map((fold) => causeItem(fold, zone));
    const rest = all.splice(MOST_CAUSES);
    if (rest.length === 0) return all;
    return [
      ...all,
      markup`<li>${folded(`${plural(rest.length, "other cause")} of ${check}`, [markup`<ul>${rest}</ul>`])}</li>`,
    ];
  });
  return items.length > 0 ? markup`<ul>${items}</ul>` : markup``;
}

function causeItem(
  { first: { severity, check, target, text }, findings, since, whose }: Fold,
  zone: Zone,
): Markup {
  const each = findings.map(
    (finding) => markup`<li><b><bdi>${finding.target}</bdi></b> <bdi>${finding.text}</bdi></li>`,
  );
  return markup`<li>
<div class="row"><span><span class="${severity}">${severity}</span> <b>${check}</b> <bdi>${each.length > 1 ? plural(each.length, "finding") : target}</bdi></span>
<small>first seen ${zone.format(Date.parse(since))}</small></div>
<bdi>${text}</bdi>
${each.length > 1 ? folded(whose ?? "Each of them", [markup`<ul>${each}</ul>`]) : []}</li>`;
}

function folded(summary: string, content: Markup[]): Markup {
  return markup`<details><summary>${summary}</summary>${content}</details>`;
}
