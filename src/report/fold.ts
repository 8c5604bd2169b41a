import { groupBy } from "../common/collections";
import type { ReportedFinding } from "../model/results";

/** Shorter runs of like findings are shown whole. */
const FOLD_FROM = 3;

export type Fold = [ReportedFinding, ...ReportedFinding[]];

/** Findings of one check, with those of one cause together, the largest group first. */
export function foldByCause(findings: ReportedFinding[]): Fold[] {
  return [...groupBy(findings, ({ cause }) => cause).values()]
    .flatMap((group) =>
      group.length >= FOLD_FROM ? [group as Fold] : group.map((finding): Fold => [finding]),
    )
    .sort((a, b) => b.length - a.length);
}
