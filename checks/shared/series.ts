import * as v from "valibot";
import { compareText, entry } from "../../src/common/collections";
import type { Severity } from "../../src/common/severity";
import { string, wholeNumber } from "../../src/input/fields";
import type { Check, Context } from "../../src/model/check";
import type { Finding } from "../../src/model/finding";
import { labelsOf, nameOf } from "../../src/model/finding";
import type { Post, Profile } from "../../src/model/rows";
import { clip, plural, quote } from "../../src/text/display";
import { type Edge, edgePhrases, signOffLetters } from "../../src/text/phrases";
import { WEEK } from "../../src/time/duration";
import { byProfile } from "./lanes";
import { pathOf } from "./names";
import { isQueued, POST_TIMES } from "./posts";

/** What the checks of lint-series have in common. */
export const seriesCheck = {
  kind: "state",
  severity: "warning" as Severity,
  needs: ["posts.caption", POST_TIMES],
  lookback: (): number => WEEK,
} satisfies Partial<Check>;

/** Per platform and account, the posts with a caption from a week before now to a week after. */
export function seriesOf(posts: Post[], now: number): [Post, ...Post[]][] {
  const within = (at: number | null, until: number): boolean =>
    at !== null && at >= now - WEEK && at <= until;
  const inSeries = (post: Post): boolean =>
    isQueued(post) ? within(post.scheduled_at, now + WEEK) : within(post.published_at, now);
  return byProfile(posts.filter((post) => post.caption !== null && inSeries(post)));
}

/** A finding about several posts of one series. `claim` follows "7 captions". */
export function seriesFinding(posts: Post[], claim: string, least: number, phrase?: string): Finding {
  const profile = posts[0] as Profile;
  const path = pathOf("series", profile.platform, profile.account);
  const queued = posts.filter(isQueued).length;
  return {
    target: [path, ...(phrase ? [clip(phrase, 200)] : [])].join("/"),
    text:
      `${nameOf(profile)}: ${plural(posts.length, "caption")} ${claim}` +
      `${queued > 0 ? `, ${queued} still queued` : ""}; flagged from ${least}`,
    reason: `captions ${claim}`,
    labels: labelsOf(profile),
    detail: { posts: posts.map((post) => String(post.id)), phrase },
  };
}

export const phraseSettings = {
  min: v.optional(wholeNumber(2), 3),
  allow: v.optional(v.array(string, 'must be a list, like ["Link in bio"]'), []),
};

/** One finding per phrase that `min` captions of a series share at an edge. No caption counts twice. */
export function* sharedPhrases(
  posts: Post[],
  edge: Edge,
  { now, settings }: Pick<Context<{ min: number; allow: string[] }>, "now" | "settings">,
): Generator<Finding, undefined> {
  const signOffs = settings.allow.map(signOffLetters).sort((a, b) => b.length - a.length);
  for (const series of seriesOf(posts, now)) {
    const sharing = new Map<string, Post[]>();
    for (const post of series) {
      for (const phrase of edgePhrases(post.caption ?? "", edge, signOffs))
        entry(sharing, phrase, () => []).push(post);
    }
    const commonestFirst = [...sharing]
      .filter(([, group]) => group.length >= settings.min)
      .sort(([a, as], [b, bs]) => bs.length - as.length || a.length - b.length || compareText(a, b));
    const counted = new Set<Post>();
    for (const [phrase, group] of commonestFirst) {
      const rest = group.filter((post) => !counted.has(post));
      if (rest.length < settings.min) continue;
      for (const post of rest) counted.add(post);
      yield seriesFinding(
        rest,
        `${edge === "ending" ? "end" : "open"} with ${quote(phrase)}`,
        settings.min,
        phrase,
      );
    }
  }
}
