import { distance } from "fastest-levenshtein";

/** The known word that was most likely meant, if any is close. */
export function likelySpelling(word: string, known: readonly string[]): string | undefined {
  const typed = word.slice(0, 100).toLowerCase();
  let best: string | undefined;
  let fewestEdits = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of known) {
    const edits = distance(typed, candidate.toLowerCase());
    if (edits < fewestEdits && edits < candidate.length) [best, fewestEdits] = [candidate, edits];
  }
  return best;
}

/** The next step after an unknown word: its likely spelling, or else the choices. */
export function suggest(word: string, known: readonly string[]): string {
  const likely = likelySpelling(word, known);
  return likely ? `did you mean "${likely}"?` : `use one of: ${known.join(", ")}`;
}
