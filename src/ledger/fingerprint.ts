import { createHash } from "node:crypto";
import { compareText } from "../collections";
import { nfc } from "../text/unicode";

/** JSON with text and keys in NFC and keys sorted, so that equal values are equal text. */
export function canonicalJson(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(nfc(value));
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]): [string, unknown] => [nfc(key), member])
    .sort(([a], [b]) => compareText(a, b));
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${canonicalJson(member)}`).join(",")}}`;
}

export function fingerprint(value: unknown, hexDigits = 32): string {
  return createHash("sha256").update(canonicalJson(value)).digest("hex").slice(0, hexDigits);
}
