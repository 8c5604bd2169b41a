import { DAY } from "../time/duration";
import { EARLIEST, LATEST } from "../time/instant";

// What filters may rule out, on any engine.

/** The ways of writing these words that an engine can pass over. Any other is read, and folded. */
export function spellingsOf(words: string[]): string[] {
  return [
    ...new Set(
      words.flatMap((word) => [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)]),
    ),
  ];
}

/** What is dated before this is before `from` in any zone, since no offset is as much as a day. Undefined if nothing is. */
export function plainlyBefore(from: number): number | undefined {
  const cutoff = Math.min(from, LATEST) - DAY;
  return cutoff > EARLIEST ? cutoff : undefined;
}
