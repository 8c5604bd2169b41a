import { groupBy } from "../common/collections";
import { worstFirst } from "../common/severity";
import type { Message } from "../model/results";
import { clip, oneLine, plural, thousands } from "../text/display";
import type { Fold } from "./fold";
import { aFewTargets, foldByCause } from "./fold";

/** Under Slack's 4,000 characters, with room for the line that says what was cut. */
const BUDGET = 3850;
const LONGEST_LINE = 600;

/** Counts per check first, then the worst findings, then what was cut. */
export function slackText({ suite, run_id, findings, resolved, errors }: Message): string {
  const worst = findings.toSorted(worstFirst);
  const counts = Array.from(
    groupBy(worst, ({ check }) => check),
    ([check, group]) => `${thousands(group.length)} ${check}`,
  );
  if (resolved.length > 0) counts.push(`${thousands(resolved.length)} resolved`);
  const lines = [
    ...errors,
    ...foldByCause(findings).map(foldLine),
    ...Array.from(
      groupBy(resolved, ({ check }) => check),
      ([check, group]) => `resolved ${check} ${aFewTargets(group)}`,
    ),
  ];

  let text = escapeLine(
    `${suite}: ${errors.length > 0 ? "the run failed" : counts.join(", ")} (run ${clip(run_id, 60)})`,
    1500,
  );
  for (const [index, line] of lines.entries()) {
    const longer = `${text}\n${escapeLine(line, LONGEST_LINE)}`;
    if (longer.length > BUDGET)
      return `${text}\n… and ${plural(lines.length - index, "more line")}, cut here; see supervise list-checks`;
    text = longer;
  }
  return text;
}

function foldLine({ first: { severity, check, target, text }, findings, since, whose }: Fold): string {
  if (findings.length === 1) return `${severity} ${check} ${target}: ${text}`;
  const scope = `${plural(findings.length, "finding")} since ${since.slice(0, 10)} (${aFewTargets(findings)})`;
  return `${severity} ${check}, ${scope}${whose ? ` for ${whose}, such as` : ":"} ${text}`;
}

/** Slack reads these three as markup, by which a quoted "<!channel>" would ping everyone. */
function escapeLine(line: string, length: number): string {
  return clip(oneLine(line), length).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
