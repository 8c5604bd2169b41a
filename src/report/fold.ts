import { compareText, groupBy } from "../common/collections";
import { worstFirst } from "../common/severity";
import { nameOf } from "../model/finding";
import type { ReportedFinding } from "../model/results";
import { oneLine, thousands } from "../text/display";

const MOST_LISTED = 6;

/** The findings of one cause, as a person reads them. */
export interface Fold<Item extends ReportedFinding = ReportedFinding> {
  /** It stands for them all: the worst, and of those a new one, if any is. */
  first: Item;
  findings: Item[];
  fresh: number;
  /** When the oldest was first seen. */
  since: string;
  /** Such as "threads/acme (3), x/acme (1)". Undefined where they all have one name, which the text gives. */
  whose: string | undefined;
}

/** The worst first, and of those the largest. */
export function foldByCause<Item extends ReportedFinding>(all: Item[]): Fold<Item>[] {
  return Array.from(groupBy(all, ({ cause }) => cause).values(), (group): Fold<Item> => {
    const fresh = group.filter(({ state }) => state === "new");
    const findings = [...fresh, ...group.filter(({ state }) => state !== "new")].sort(worstFirst);
    const names = [...groupBy(group, ({ labels }) => nameOf(labels))].sort(
      ([, a], [, b]) => b.length - a.length,
    );
    return {
      first: findings[0] as Item,
      findings,
      fresh: fresh.length,
      since: group.map(({ first_seen }) => first_seen).reduce((a, b) => (compareText(a, b) < 0 ? a : b)),
      whose:
        names.length > 1
          ? aFew(names.map(([name, its]) => `${name || "-"} (${thousands(its.length)})`))
          : undefined,
    };
  }).sort((a, b) => worstFirst(a.first, b.first) || b.findings.length - a.findings.length);
}

export function aFewTargets(findings: { target: string }[]): string {
  return aFew(findings.map(({ target }) => target));
}

function aFew(names: string[]): string {
  const more = names.length > MOST_LISTED ? `, +${thousands(names.length - MOST_LISTED)}` : "";
  return oneLine(names.slice(0, MOST_LISTED).join(", ")) + more;
}
