import { groupBy } from "../common/collections";
import type { Verdict } from "../model/finding";
import { sameLabels } from "../model/finding";
import type { Life } from "./life";

/** For a life with no time: a state, or an event whose time is not known. Unknown labels agree with any. */
function couldBe(life: Life, { check, kind, at = 0, labels }: Verdict): boolean {
  if (life.check !== check || life.kind !== kind) return false;
  if (kind === "event") return at <= life.openedAt;
  return life.labels === null || sameLabels(life.labels, labels);
}

/**
 * Ids are reused, so an event at another time is another event, and a state with other labels another state.
 * This gives each verdict the finding id of its own life. A target's first finding keeps the plain id that it
 * came with, and `rename` is asked to give any other one its known id, or else a new one.
 */
export function identify(
  verdicts: Verdict[],
  lives: Life[],
  rename: (verdict: Verdict, known: string | undefined) => Verdict,
): Verdict[] {
  const undated = groupBy(
    lives.filter((life) => life.happenedAt === null),
    ({ target }) => target,
  );
  // A custom check may put thousands of events on one target.
  const events = new Map(
    lives.flatMap((life) =>
      life.happenedAt === null ? [] : [[`${life.happenedAt} ${life.check} ${life.target}`, life]],
    ),
  );
  const taken = new Set(lives.map(({ findingId }) => findingId));
  return verdicts.map((verdict) => {
    const { at, check, target } = verdict;
    const known =
      (at !== undefined && events.get(`${at} ${check} ${target}`)) ||
      undated.get(target)?.find((life) => couldBe(life, verdict));
    const keepsId = known
      ? known.findingId === verdict.findingId
      : taken.size < taken.add(verdict.findingId).size;
    return keepsId ? verdict : rename(verdict, known?.findingId);
  });
}
