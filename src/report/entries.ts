import kleur from "kleur";
import { groupBy } from "../common/collections";
import type { ReportedFinding } from "../model/results";
import { oneLine, plural, thousands } from "../text/display";
import { ago } from "./ago";
import { aFewTargets, type Fold } from "./fold";
import { PAINT, paragraph } from "./screen";

const INDENT = 11;
/** Of one check. */
const MOST_CAUSES = 12;

/** An entry on the screen for each cause. */
export function foldedEntries(folds: Fold[], now: string, columns: number): string[] {
  return [...groupBy(folds, ({ first }) => first.check)].flatMap(([check, its]) => {
    const rest = its.slice(MOST_CAUSES).flatMap(({ findings }) => findings);
    const cut = `and ${thousands(rest.length)} more of ${check}, with ${plural(its.length - MOST_CAUSES, "other cause")}; --format json has all`;
    return [
      ...its.slice(0, MOST_CAUSES).flatMap((fold) => foldedEntry(fold, now, columns)),
      ...(rest.length > 0 ? [paragraph(kleur.dim(cut), INDENT, columns)] : []),
    ];
  });
}

function foldedEntry({ first, findings, fresh, since, whose }: Fold, now: string, columns: number): string[] {
  const [, ...others] = findings;
  const age =
    fresh === findings.length ? "" : `${others.length > 0 ? "oldest" : "first"} seen ${ago(since, now)}`;
  if (others.length === 0)
    return screenEntry(first, oneLine(first.target), age, [oneLine(first.text)], columns);
  const count = plural(findings.length, "finding") + (fresh > 0 && age ? `, ${thousands(fresh)} new` : "");
  const lines = whose ? [whose, `such as ${oneLine(first.text)}`] : [oneLine(first.text)];
  return screenEntry(first, count, age, [...lines, kleur.dim(aFewTargets(findings))], columns);
}

/** `subject` and `lines` are escaped already. */
export function screenEntry(
  { severity, check }: Pick<ReportedFinding, "severity" | "check">,
  subject: string,
  age: string,
  lines: string[],
  columns: number,
): string[] {
  const title = `${kleur.bold(check)}  ${subject}${age && kleur.dim(`  ${age}`)}`;
  return [
    `  ${PAINT[severity](severity.padEnd(7))}  ${paragraph(title, INDENT, columns).trimStart()}`,
    ...lines.map((line) => paragraph(line, INDENT, columns)),
  ];
}
