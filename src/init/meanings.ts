import type { Entity } from "../model/columns";
import { type Statuses, vocabularyOf } from "../model/statuses";
import { KIND_WORDS, PLATFORM_WORDS } from "./synonyms";
import { singular, wordsOf } from "./tables";

const FAILED = /(?<!with.)(?:fail|error)|^(?:dead|exception|killed)/;

/** Status words beyond the built-in ones whose meaning is plain. The first match wins. */
const PLAIN: { [Of in Entity]: Partial<Record<Statuses[Of], RegExp>> } = {
  runs: {
    failed: new RegExp(`${FAILED.source}|^(?:0|false)$`),
    ok: /^(?:1|true|finished|complete|successful|passed)$/,
    skipped: /^(?:skip|stopped|aborted|noop|dry.?run)/,
    running: /^(?:executing|working|in.?progress)$/,
  },
  engagements: {
    failed: new RegExp(`${FAILED.source}|^(?:blocked|rate.?limited|timeout)$`),
    skipped:
      /^(?:skip|pending|dry.?run|already|awaiting)|^(?:new|draft|approved|rejected|ignored|processing|held|seen)$/,
    ok: /^(?:active|deleted|removed|successful|complete|executed|accepted|replied|commented|liked|(?:un)?follow(?:ed|ing))/,
  },
  posts: {
    failed: FAILED,
    draft: /review|approval|^(?:idea|new|generat(?:ed|ing)|rendering|drafted|created|unscheduled|seen|held)$/,
    cancelled: /^(?:skip|dry.?run)|^(?:deleted|archived|expired|discarded|removed|destroyed|declined)$/,
    published: /^(?:live|tweeted|uploaded|delivered|succeeded|successful|complete|shared|finished)$/,
    publishing: /^(?:posting|sending|claimed|locked|in.?progress)$/,
    scheduled: /^(?:approved|ready|waiting|planned|retry|retrying)$/,
  },
};

/** What a status word means, given all the words of its column. */
export function meaningOf(entity: Entity, word: string, all: string[]): string | undefined {
  if (entity === "posts" && isBeforeTheQueue(word, all)) return "draft";
  const plain = Object.entries<RegExp>(PLAIN[entity]).find(([, pattern]) => pattern.test(word));
  return vocabularyOf(entity, []).get(word) ?? plain?.[0];
}

/** Where posts pass through several of these steps, only the last is waiting to be sent. */
function isBeforeTheQueue(word: string, all: string[]): boolean {
  const isAwaitingApproval = word === "pending" && (all.includes("approved") || all.includes("scheduled"));
  const isAwaitingTime = ["approved", "ready"].includes(word) && all.includes("scheduled");
  return isAwaitingApproval || isAwaitingTime;
}

export function platformIn(words: string[]): string | undefined {
  return Object.keys(PLATFORM_WORDS).find((name) =>
    PLATFORM_WORDS[name]?.some((word) => words.includes(word)),
  );
}

/** The kind of engagement that a name or a value speaks of: "followed_users" gives follow. */
export function kindIn(name: string): string | undefined {
  const words = wordsOf(name)
    .map(singular)
    .flatMap((word, index, all) => [word, word + (all[index + 1] ?? "")]);
  return Object.keys(KIND_WORDS).find((kind) => words.some((word) => KIND_WORDS[kind]?.includes(word)));
}
