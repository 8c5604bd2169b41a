import { groupBy } from "../common/collections";
import type { ReportedFinding } from "../model/results";

/** Shorter runs of like findings are shown whole. */
const FOLD_FROM = 3;

export type Fold = [ReportedFinding, ...ReportedFinding[]];

/** Findings of one check, with those of one cause together, the largest group first. */
export function foldByCause(findings: ReportedFinding[]): Fold[] {
  return [...groupBy(findings, ({ text }) => causeOf(text)).values()]
    .flatMap((group) =>
      group.length >= FOLD_FROM ? [group as Fold] : group.map((finding): Fold => [finding]),
    )
    .sort((a, b) => b.length - a.length);
}

/** The text without its account, and without the times, counts and ids that differ between like findings. */
function causeOf(text: string): string {
  return text.replace(/^\S+: /, "").replace(/[\w.-]+/g, (word) => (/\d/.test(word) ? "#" : word));
}
