import { distance } from "fastest-levenshtein";
import { memoize } from "../common/collections";

const LINK = /https?:\/\/\S*[^\s.,!?;:)"']/g;
// Built on first use: as a literal, a Unicode class would cost every command's start.
const unicode = memoize((source: string) => new RegExp(source, "gu"));
/** A space or a punctuation mark. Ruling out plain letters first is three times as quick. */
const MARK = String.raw`(?:\s|(?![a-z\d])\p{P})`;
/** Any mark but the first between two digits, which tells 1.5 from 15. */
const IDLE_MARK = String.raw`${MARK}(?:(?<!\d[^])|(?!${MARK}*\d))`;
/** This share of the letters may differ between two captions that are nearly the same. */
const NEARLY = 0.2;
const LONGEST_COMPARED = 2000;

/** A caption without case, punctuation and spacing. Its links are kept apart, and as they are. */
export interface Gist {
  words: string;
  links: string;
}

export function gistOf(caption: string): Gist {
  const links = caption.includes("://") ? (caption.match(LINK) ?? []) : [];
  const text = links.length > 0 ? caption.replace(LINK, "") : caption;
  const words = text.toLowerCase().replace(unicode(IDLE_MARK), "");
  return { words: words || text.trim(), links: links.join(" ") };
}

/** A corrected slip is nearly the same. "Part 2" after "Part 1" is not. */
export function isNearlySame(a: string, b: string): boolean {
  const longer = Math.max(a.length, b.length);
  if (longer > LONGEST_COMPARED || Math.abs(a.length - b.length) > NEARLY * longer) return false;
  return String(a.match(/\d+/g)) === String(b.match(/\d+/g)) && distance(a, b) <= NEARLY * longer;
}
