import { entry } from "../../src/common/collections";
import type { Action, Lane } from "../../src/model/lane";
import { differsBySlip, gistOf, isNearlySame } from "../../src/text/likeness";
import { WEEK } from "../../src/time/duration";

/** Of the posts that share a link, only so many of the latest are compared word for word. */
const MOST_COMPARED = 20;
/** A link that has gone with so many wordings in this time belongs to no one post. */
export const STANDING = { wordings: 3, within: WEEK };

/** Each action that repeats an earlier one of its lane less than `window` later, with the latest such one. */
export function* repeatsIn(
  lane: Lane,
  from: number,
  window: number,
): Generator<[action: Action, earlier: Action]> {
  const earlierOf = lane.entity === "post" ? captionMatcher(window) : targetMatcher(lane.kind);
  const reach = lane.entity === "post" ? Math.max(window, STANDING.within) : window;
  for (const action of lane.actionsFrom(from - reach)) {
    const earlier = action.subject === null ? undefined : earlierOf(action, action.subject);
    if (earlier && action.at - earlier.at < window) yield [action, earlier];
  }
}

type Matcher = (action: Action, subject: string) => Action | undefined;

/** A handle has no case, but the id in a link to a post may. */
function targetMatcher(kind: string): Matcher {
  const latest = new Map<string, Action>();
  return (action, subject) => {
    const key = kind.endsWith("follow") ? subject.toLowerCase().replace(/^@|\/$/g, "") : subject;
    const earlier = latest.get(key);
    latest.set(key, action);
    return earlier;
  };
}

interface Wording {
  action: Action;
  words: string;
}

/**
 * A home page, or a link that goes with many posts, does not say that "Soup of the day: leek" and
 * "Soup of the day: pea" are one post.
 */
function isStanding(links: string, earlier: Wording[], at: number): boolean {
  if (!/[/?]/.test(links)) return true;
  const lately = earlier.filter(({ action }) => at - action.at < STANDING.within);
  return new Set(lately.map(({ words }) => words)).size >= STANDING.wordings;
}

function captionMatcher(window: number): Matcher {
  const latest = new Map<string, Action>();
  const byLinks = new Map<string, Wording[]>();
  return (action, subject) => {
    const { words, links } = gistOf(subject);
    const gist = `${links} ${words}`;
    const same = latest.get(gist);
    latest.set(gist, action);
    if (links === "") return same;
    const others = entry(byLinks, links, () => []);
    const near = others.findLast(
      (other) => action.at - other.action.at < window && isNearlySame(words, other.words),
    );
    const isRepeat = near && (differsBySlip(words, near.words) || !isStanding(links, others, action.at));
    if (others.push({ action, words }) > MOST_COMPARED) others.shift();
    return isRepeat ? near.action : same;
  };
}
