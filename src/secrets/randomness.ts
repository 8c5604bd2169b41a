/** Shorter text is too often a word or a code, and too seldom a token. */
const SHORTEST = 16;

const RUN = new RegExp(String.raw`[\w%+~/.-]{${SHORTEST},}=*`, "g");
const SYLLABLE = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const LETTER_BESIDE_DIGIT = /[a-z](?=\d)|\d(?=[a-z])/gi;
const UNSPEAKABLE =
  /^[^aeiouy]+$|[^aeiouy]{6}|q[^ul]|[jqxz].{0,8}[jqxz]|[^aeiouy]{4}.*[^aeiouy]{4}|[jv][^aeiouycs]/i;
/** Between separators, these are natural even where they cannot be spoken: ssl, IMG, h264, 1080p, 1080x1920, 20260918T1200Z. */
const SHORT_NAME = /^(?:(?:[A-Z]?[a-z]{0,12}|[A-Z]{1,12})\d*|\d+[a-z]{1,4}|\d+x\d+|[\dT]+Z?)$/;
const APP_PASSWORD = /^(?:[a-z\d]{4}-){3}[a-z\d]{4}$/;
const PLAIN_PART = /^(?:[A-Z]?[a-z]{4,9}|\d{4,})[/.]?$/;

/** Replaces each long run of random-looking characters. Around it, the words of a path or host name stay. */
export function replaceRandom(text: string, replace: (random: string) => string): string {
  return text.replace(RUN, (run) =>
    stretchesOf(run)
      .map((stretch) => stretch.replace(/[^/.].*[^/.]/, (body) => (isRandom(body) ? replace(body) : body)))
      .join(""),
  );
}

/** Splits at slashes and dots, but only beside words, since base64 and JWTs hold both. */
function stretchesOf(run: string): string[] {
  const stretches = [""];
  for (const part of run.split(/(?<=[/.])/)) {
    const isPlain = part.length > 10 ? !looksRandom(part) : PLAIN_PART.test(part) && !UNSPEAKABLE.test(part);
    if (isPlain) stretches.push(part, "");
    else stretches[stretches.length - 1] += part;
  }
  return stretches;
}

function isRandom(stretch: string): boolean {
  const pieces = [stretch, ...stretch.split(/[_-]|%[\dA-F]{2}/i)];
  const isLong = (piece: string): boolean => piece.replace(/[/.]/g, "").length >= SHORTEST;
  // Short names between slashes and dots, as in api.x.com/v2/me, are no token.
  return /[^/.]{8}/.test(stretch) && pieces.some((piece) => isLong(piece) && looksRandom(piece));
}

/** Names and numbers are made of words and groups of digits. A token is made of scraps. */
function looksRandom(given: string): boolean {
  const text = given.replace(/%[\dA-F]{2}/gi, "-");
  if (/^(?=.*[a-f])(?=.*\d)(?=.*[\da-f]{8})[\da-f-]+$/i.test(text)) return true;
  const segments = text.split(/[/._-]+/).filter(Boolean);
  if (segments.every((segment) => SHORT_NAME.test(segment)) && !APP_PASSWORD.test(text)) return false;
  const syllables = text.match(SYLLABLE) ?? [];
  const length = syllables.join("").length;
  if ((text.match(LETTER_BESIDE_DIGIT)?.length ?? 0) > Math.max(3, length / 5)) return true;
  const spoken = syllables.filter((part) => part.length > 2 && (/\d/.test(part) || !UNSPEAKABLE.test(part)));
  return spoken.join("").length / length < (length / syllables.length < 3.5 ? 0.8 : 0.6);
}
