/** Text with none of these is in NFC already. */
const PAST_LATIN_1 = /[\u0100-\uffff]/;

/** Sorting a run of combining marks takes the square of its length. No language stacks this many. */
const MOST_MARKS = 256;
/** Invisible, and ends a run of marks, as in Unicode's stream-safe format. */
const JOINER = "\u034f";
let runOfMarks: RegExp | undefined;

export function nfc(text: string): string {
  if (!PAST_LATIN_1.test(text)) return text;
  return (text.length > 4 * MOST_MARKS ? breakUpMarks(text) : text).normalize("NFC");
}

function breakUpMarks(text: string): string {
  // Built on first use: as a literal, a Unicode class would cost every command's start.
  const mark = `[^\\P{M}${JOINER}]`;
  runOfMarks ??= new RegExp(`${mark}{1,${MOST_MARKS}}(?=(${mark})|)`, "gu");
  return text.replace(runOfMarks, (marks, next) => (next ? marks + JOINER : marks));
}

/** The form in which platforms, accounts, kinds, phases and statuses are compared. */
export function foldName(text: string): string {
  return nfc(nfc(text).trim().toLowerCase());
}

/** Percent-escapes the characters that would let one part of a key or target pass for two. */
export function escapePart(part: string, reserved: RegExp): string {
  return part.replace(reserved, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}
