import { excerpt } from "../../src/text/display";
import { escapePart } from "../../src/text/unicode";

/** A target, with "-" for a part that is missing. No part can pass for two, or for a missing one. */
export function pathOf(...parts: (string | null)[]): string {
  return parts
    .map((part) => (part === null ? "-" : part === "-" ? "%2D" : escapePart(part, /[%/]/g)))
    .join("/");
}

/** The text, followed by its row's saved error if there is one. Ids of the row's own stay readable in it. */
export function withError(
  text: string,
  row: { id: unknown; error: string | null; external_id?: string | null },
): string {
  return row.error === null
    ? text
    : `${text}${text.includes("; ") ? "; its error" : ""}: ${excerpt(row.error, 2000, `${row.id} ${row.external_id}`)}`;
}
