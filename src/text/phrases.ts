import { isHashtag, readCaption, SENTENCE_END, wordsOf } from "./caption";

export type Edge = "opening" | "ending";

const PHRASE_WORDS = 4;
/** Far more characters than a phrase takes; the segmenter is slow on long text. */
const EDGE_CHARACTERS = 40;
/** Thai, Lao, Tibetan, Burmese, Khmer, kana and Han */
const UNSPACED = /[\u0e00-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f]/;
const SPACE_IN_UNSPACED = new RegExp(`(?<=${UNSPACED.source}) (?=${UNSPACED.source})`, "g");
const HIRAGANA_ONLY = /^[\u3040-\u309f]+$/;
/** A full stop after one of these, as in "1." or "Dr.", makes no sentence of it. */
const NOT_A_SENTENCE = /^(?:[\d ]+|[a-z](?: [a-z])*|mrs?|ms|dr|prof|st)$/;

let segmenter: Intl.Segmenter | undefined;

/** A sign-off in the form that edgePhrases takes. */
export function signOffLetters(signOff: string): string {
  return readCaption(signOff).words.flatMap(wordsOf).join("").replaceAll(SENTENCE_END, "");
}

/** The four words at one edge of a caption and, before them, its whole sentence there if that is shorter. */
export function edgePhrases(caption: string, edge: Edge, signOffs: readonly string[]): string[] {
  const { words } = readCaption(caption);
  // The words nearest the edge are on top of the stack.
  const stack = edge === "ending" ? words : words.reverse();
  while (signOffs.some((signOff) => cutSignOff(stack, signOff, edge))) {
    // Hashtags before a sign-off are trailing ones too.
    if (edge === "ending")
      stack.length = stack.findLastIndex((word) => word !== SENTENCE_END && !isHashtag(word)) + 1;
  }

  const taken: string[] = [];
  let sentence: string | undefined;
  const phrase = (): string =>
    (edge === "ending" ? taken.toReversed() : taken).join(" ").replace(SPACE_IN_UNSPACED, "");
  for (const word of popWords(stack, edge)) {
    if (word !== SENTENCE_END) taken.push(word);
    else if (taken.length > 0) sentence ??= phrase();
    // Japanese inflections split into several "words" that any two polite sentences share.
    if (taken.length >= PHRASE_WORDS && !HIRAGANA_ONLY.test(taken.join(""))) break;
    if (taken.length >= EDGE_CHARACTERS) break;
  }
  const phrases = sentence && !NOT_A_SENTENCE.test(sentence) ? [sentence, phrase()] : [phrase()];
  return [...new Set(phrases)].filter(Boolean);
}

function* popWords(stack: string[], edge: Edge): Generator<string> {
  for (let run = stack.pop(); run !== undefined; run = stack.pop()) {
    if (isHashtag(run)) {
      for (const word of edge === "ending" ? wordsOf(run) : wordsOf(run).reverse()) stack.push(word);
      continue;
    }
    if (!UNSPACED.test(run)) {
      yield run;
      continue;
    }
    segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
    const near = edge === "ending" ? run.slice(-EDGE_CHARACTERS) : run.slice(0, EDGE_CHARACTERS);
    const words = Array.from(segmenter.segment(near.toWellFormed()), ({ segment }) => segment);
    yield* edge === "ending" ? words.reverse() : words;
  }
}

/** Takes the sign-off from the top of the stack, and says whether it was there. */
function cutSignOff(stack: string[], signOff: string, edge: Edge): boolean {
  const without = (text: string, part: string): string | undefined => {
    if (edge === "opening") return text.startsWith(part) ? text.slice(part.length) : undefined;
    return text.endsWith(part) ? text.slice(0, -part.length) : undefined;
  };
  let unmatched: string | undefined = signOff;
  for (let top = stack.length - 1; top >= 0 && unmatched; top--) {
    const word = wordsOf(stack[top] as string).join("");
    if (word === SENTENCE_END) continue;
    const remains = without(word, unmatched);
    if (remains === "" || (remains && UNSPACED.test(word))) {
      stack.splice(top, stack.length, ...(remains ? [remains] : []));
      return true;
    }
    unmatched = without(unmatched, word);
  }
  return false;
}
