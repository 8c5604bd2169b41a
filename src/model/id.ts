import { compareText } from "../common/collections";

/** A number where that is exact, so that 7 and '7' are one id; otherwise text. */
export type Id = number | string;

/** Numbers first. Shorter text goes before longer, which orders 64-bit ids and "e9", "e10" by value. */
export function compareIds(a: Id, b: Id): number {
  if (typeof a === "number") return typeof b === "number" ? a - b : -1;
  return typeof b === "number" ? 1 : a.length - b.length || compareText(a, b);
}
