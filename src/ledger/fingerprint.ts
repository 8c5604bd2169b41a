import { createHash } from "node:crypto";
import { compareText } from "../common/collections";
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

export function fingerprint(value: unknown): string {
  return hash(canonicalJson(value), 32);
}

/** The same for parts that are in NFC already, without walking them again. */
export function digest(parts: (string | string[] | null | undefined)[], hexDigits: number): string {
  return hash(JSON.stringify(parts), hexDigits);
}

function hash(json: string, hexDigits: number): string {
  return createHash("sha256").update(json).digest("hex").slice(0, hexDigits);
}

/** An effect is known by this, and not by its masked name, so that no change to masking can repeat its work. */
export function effectDigest(scope: string, key: string): string {
  return digest([scope, key], 32);
}
