import { hash } from "node:crypto";
import { entry } from "../common/collections";
import { clip } from "../text/display";
import type { Labels } from "./finding";
import { nameOf } from "./finding";

const LONGEST_REASON = 300;
const VARIES = "#";

const DATE_WORDS =
  /\b(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?|(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}),? (?=\d|[A-Z][a-z]{2,8} \d)/g;
const IDS = new RegExp(
  [
    String.raw`\[masked(?::\w+)?\]`,
    // A link's path, a handle or address, a temporary or media file, and whatever is called an id
    String.raw`(?<=://[^\s/]{1,200}/)[^\s"')]+`,
    String.raw`(?<![\w.+-])[\w.+-]{0,64}@[\w.-]*\w|(?<=\b(?:[Uu]ser|[Aa]ccount) ["'])[\w.-]+(?=["'])`,
    String.raw`(?<!\w)/tmp/[\w./-]+`,
    String.raw`(?<![\w./-])[\w./-]{1,200}\.(?:jpe?g|png|gif|webp|mp4|mov)\b`,
    String.raw`(?<=(?:[_-]id|[a-z]Id|trace|(?:[Rr]equest|[Rr]ay|[Tt]race) (?:id|ID))["']?[:=] ?["']?)[\w/+-]+`,
    String.raw`\b[a-f]{8,}\b`,
  ].join("|"),
  "g",
);
const WORD = /\w(?:[\w.:+-]*\w)?/g;
/** These numbers name an error, so 401 and 500 are two causes. Any other is taken for a time, an id or a count. */
const LEADS_TO_CODE =
  /(?:code|status|error|errno|exit|http\S{0,4}|returned|responded with|answered|\(#)\W{0,4}$/i;
/** After these, only what looks like an HTTP status does. */
const LEADS_TO_STATUS = /(?:^|: |[([]|\b(?:got|received|with|response) )$/i;
/** What follows a count or a size, as in "464 graphemes" and "464/300". */
const MEASURE = /^\S+ ?(?:m?s\b|sec|min|time|item|byte|char|[a-z]+[^\Wsu]s\b|[<>] ?\d)|^\d+\/\d/;
/** Its digit is part of a name, as in ERR_HTTP2_STREAM_ERROR. */
const NAME_WITH_DIGIT = /^\D*(?:oauth|http|ipv|utf-?)\d\D*$/i;

/** A finding's check and its reason, without the times, ids and counts that differ between like findings. */
export function causeOf(check: string, reason: string, labels: Labels): string {
  const general = withoutParticulars(withoutLabels(reason, labels));
  if (general.length <= LONGEST_REASON) return `${check}: ${general}`;
  const digest = hash("sha256", general).slice(0, 8);
  return `${check}: ${clip(general, LONGEST_REASON)} ${digest}`;
}

/** causeOf for many findings with the same labels. Reasons that differ only in their digits are worked out once. */
export function causeFinder(labels: Labels): (check: string, reason: string) => string {
  const byShape = new Map<string, string>();
  return (check, reason) => {
    // Of all numbers, 444 is the likeliest to pass for an error's code. If it does not, no other will.
    const shape = withoutLabels(reason, labels).replace(/\d/g, "4");
    const general = entry(byShape, shape, withoutParticulars);
    return general.includes("4") || general.length > LONGEST_REASON
      ? causeOf(check, reason, labels)
      : `${check}: ${general}`;
  };
}

function withoutLabels(reason: string, labels: Labels): string {
  const { account } = labels;
  const lead = `${nameOf(labels)}: `;
  const rest = reason.startsWith(lead) ? reason.slice(lead.length) : reason;
  if (!account || account.length < 3 || !rest.includes(account)) return rest;
  return rest.replace(WORD, (word) => (word === account ? VARIES : word));
}

function withoutParticulars(reason: string): string {
  return reason
    .replace(DATE_WORDS, "")
    .replace(IDS, VARIES)
    .replace(WORD, (word, index, text) =>
      /\d/.test(word) && !isErrorCode(word, index, text) ? VARIES : word,
    )
    .replace(/# ?(?:[ap]m\b|[ap]\.m\.)/gi, VARIES)
    .replace(/# (?:second|minute|hour|day|time|attempt|item|row)s?\b/g, VARIES)
    .replace(/#(?:[ ,/]*#)+/g, VARIES)
    .replace(/\s+/g, " ");
}

function isErrorCode(word: string, index: number, text: string): boolean {
  if (NAME_WITH_DIGIT.test(word) || /^(?:\w*(?:code|status|error):|[A-Z]{1,4}-?)\d{1,7}$/.test(word))
    return true;
  if (!/^\d{1,7}$/.test(word)) return false;
  const before = text.slice(Math.max(0, index - 20), index);
  const after = text.slice(index, index + 24);
  if (MEASURE.test(after)) return false;
  const opensError = LEADS_TO_STATUS.test(before) && /^(?:[45]\d\d\b|\d{1,5}:)/.test(after);
  return opensError || LEADS_TO_CODE.test(before) || /^[45]\d\d [A-Z]/.test(after);
}
