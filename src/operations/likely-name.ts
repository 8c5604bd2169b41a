import { likelySpelling } from "../text/spelling";

/** The known name that a slip is likely to stand for. A post that differs in its number is another post. */
export function likelyName(given: string, known: string[]): string | undefined {
  const digitsOf = (name: string): string => name.replace(/\D/g, "");
  return likelySpelling(
    given,
    known.filter((name) => digitsOf(name) === digitsOf(given)),
  );
}
