import { groupBy } from "../common/collections";
import { type Kind, type Labels, labelsKey, type Verdict } from "../model/finding";
import type { Life } from "./life";

/**
 * Ids are reused, so a check and a target are not enough to name a finding. An event at another time is
 * another event, and a state with other labels is another state.
 */
function occasionOf(kind: Kind, at: number | null | undefined, labels: Labels | null): string {
  return `${kind} ${kind === "event" ? at : labels && labelsKey(labels)}`;
}

/** A life whose occasion is not known is taken for any that it could be. */
function couldBe(life: Life, { kind, at = 0 }: Verdict): boolean {
  return life.kind === kind && (kind !== "event" || at <= life.openedAt);
}

/**
 * Gives each verdict the finding id of its own life. A target's first finding keeps the plain id that it
 * came with, and `rename` is asked to give any other one the known id, or a new one for its occasion.
 */
export function identify(
  verdicts: Verdict[],
  lives: Life[],
  rename: (verdict: Verdict, occasion: string, known: string | undefined) => Verdict,
): Verdict[] {
  const nameOf = ({ check, target }: Life | Verdict): string => `${check} ${target}`;
  const names = new Set(lives.map(nameOf));
  const byOccasion = new Map(
    lives.map((life) => [`${nameOf(life)} ${occasionOf(life.kind, life.happenedAt, life.labels)}`, life]),
  );
  const vague = groupBy(
    lives.filter((life) => (life.kind === "event" ? life.happenedAt : life.labels) === null),
    nameOf,
  );
  const taken = new Set<string>();
  return verdicts.map((verdict) => {
    const isFirst = taken.size < taken.add(verdict.findingId).size;
    if (isFirst && (names.size === 0 || !names.has(nameOf(verdict)))) return verdict;
    const occasion = occasionOf(verdict.kind, verdict.at, verdict.labels);
    const known =
      byOccasion.get(`${nameOf(verdict)} ${occasion}`) ??
      vague.get(nameOf(verdict))?.find((life) => couldBe(life, verdict));
    return known?.findingId === verdict.findingId ? verdict : rename(verdict, occasion, known?.findingId);
  });
}
