import { distance } from "fastest-levenshtein";
import { memoize } from "../common/collections";

/** With its scheme, or else with a path, as in example.com/7. */
const LINK = /(?:https?:\/\/|(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,10}\/)[^\s<]*[^\s<.,!?;:)"']/g;
/** The parts of a link that make no difference to where it leads. */
const IDLE_IN_LINK = /^(?:https?:\/\/)?(?:www\.)?|[?&](?:utm_\w+|fbclid)=[^&#]*|\/(?=$|\?)/g;
// Built on first use: as a literal, a Unicode class would cost every command's start.
const unicode = memoize((source: string) => new RegExp(source, "gu"));
/** A space, a punctuation mark or an emoji's style. Ruling out plain letters first is three times as quick. */
const MARK = String.raw`(?:\s|(?![a-z\d])[\p{P}\ufe0f])`;
/** Any mark but the first between two digits, which tells 1.5 from 15. */
const IDLE_MARK = String.raw`${MARK}(?:(?<!\d[^])|(?!${MARK}*\d))`;
/** This share of the letters may differ between two captions that are nearly the same. */
const NEARLY = 0.2;
const LONGEST_COMPARED = 2000;

/** A caption without case, punctuation and spacing. Its links are kept apart, and keep their case. */
export interface Gist {
  words: string;
  links: string;
}

export function gistOf(caption: string): Gist {
  const links = /:\/\/|\.[a-z]{2,10}\//.test(caption) ? (caption.match(LINK) ?? []) : [];
  const text = links.length > 0 ? caption.replace(LINK, "") : caption;
  const words = text.toLowerCase().replace(unicode(IDLE_MARK), "");
  return {
    words: words || text.trim(),
    links: links.map((link) => link.replace(IDLE_IN_LINK, "")).join(" "),
  };
}

/** An edited headline is nearly the same. "Part 2" after "Part 1" is not. */
export function isNearlySame(a: string, b: string): boolean {
  const longer = Math.max(a.length, b.length);
  if (longer > LONGEST_COMPARED || Math.abs(a.length - b.length) > NEARLY * longer) return false;
  return String(a.match(/\d+/g)) === String(b.match(/\d+/g)) && distance(a, b) <= NEARLY * longer;
}

/** Whether they differ by one letter at most, or by two that changed places. */
export function differsBySlip(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [restOfA, restOfB] = [a.slice(at + 1), b.slice(at + 1)];
  const swapped = `${a[at + 1]}${a[at]}${a.slice(at + 2)}`;
  return [restOfA, a.slice(at)].includes(restOfB) || [restOfA, swapped].includes(b.slice(at));
}
