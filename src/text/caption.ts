import { memoize } from "../common/collections";
import { nfc } from "./unicode";

export const BLOCK_TAG = /<\/?(?:p|br|div|li|h[1-6]|blockquote)\b[^<>]*>/gi;
const TAG = /<\/?[a-z][^<>]*>/gi;
const ENDINGS = "com|org|net|info|io|dev|app|ai|co|uk|de|fr|es|nl|ch|pl|eu|ca|au|nz|br|jp|cn|kr|ru";
const DOMAIN = String.raw`(?<![\w.+-])(?:[\w.+-]{1,64}@)?(?:[a-z\d-]{1,63}\.){1,5}(?:[a-z]{2,10}(?=/)|(?:${ENDINGS})\b)`;
// Japanese goes on after a link with no space, in hiragana or full-width punctuation.
const NOT_IN_LINK = String.raw`\s\u3000-\u309f\uff00-\uffef`;
const LINK = new RegExp(
  String.raw`(?:https?://|\bwww\.|${DOMAIN})(?:[^${NOT_IN_LINK}]*[^${NOT_IN_LINK}.,!?)])?`,
  "gi",
);

// Built on first use: as literals, Unicode classes would cost every command's start.
const unicode = memoize((source: string) => new RegExp(source, "gu"));
const UNSEEN = String.raw`[\d#*]\ufe0f?\u20e3|['’ʼ\p{Cf}\p{Variation_Selector}]`;
const EMOJI = String.raw`(?![‼⁉])\p{Extended_Pictographic}`;
const WORD = String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}]*`;
const HASHTAG = String.raw`[#＃][\p{L}\p{N}][\p{L}\p{N}\p{M}_・-]*`;
const STOP = String.raw`\.(?![\p{L}\p{N}])|(?!\.)\p{Sentence_Terminal}|[…\n]|(?<=\p{sc=Greek} ?);`;

const QUESTION_MARK = /[?？؟‽⁇⁈⁉፧;]/;
/** Japanese and Chinese ask with a closing particle, with or without a question mark. */
const QUESTION_PARTICLE = /(?:ですか|ますか|したか|ませんか|でしょうか|[吗嗎])$/;

/** Stands in a list of words where a sentence ends. */
export const SENTENCE_END = ".";

export interface Caption {
  /** In one case, with hashtags still marked. In a script without spaces, each item is a whole run of words. */
  words: string[];
  asks: boolean;
}

/** What a caption says, without case, punctuation, emoji, links, trailing hashtags and HTML. */
export function readCaption(caption: string): Caption {
  const tokens: string[] = plainText(caption).match(unicode(`(${HASHTAG})|${WORD}|${STOP}`)) ?? [];
  const lastWord = tokens.findLastIndex((token) => !isHashtag(token) && !isStop(token));
  const words = tokens.slice(0, lastWord + 1).map((token) => (isStop(token) ? SENTENCE_END : token));
  const closing = tokens.slice(lastWord + 1).join("");
  return { words, asks: QUESTION_MARK.test(closing) || QUESTION_PARTICLE.test(words.at(-1) ?? "") };
}

function plainText(caption: string): string {
  const text = decodeEntities(caption.replace(BLOCK_TAG, "\n").replace(TAG, ""))
    .replace(LINK, " ")
    .replace(unicode(UNSEEN), "")
    .replace(unicode(EMOJI), " ");
  // Going through upper case also joins ß with ss, and Turkish ı with i.
  return nfc(nfc(text).replaceAll("İ", "i").toUpperCase().toLowerCase());
}

function decodeEntities(text: string): string {
  // Required only here, because it unpacks its tables as it loads.
  return text.includes("&")
    ? (require("entities/decode") as typeof import("entities/decode")).decodeHTML(text)
    : text;
}

/** A hashtag within a sentence is read as its words. */
export function wordsOf(token: string): string[] {
  return isHashtag(token) ? token.split(/[#＃_・-]/).filter(Boolean) : [token];
}

export function isHashtag(token: string): boolean {
  return token[0] === "#" || token[0] === "＃";
}

function isStop(token: string): boolean {
  return token.length <= 2 && token.search(unicode(String.raw`^[^\p{L}\p{N}#＃]$`)) === 0;
}
