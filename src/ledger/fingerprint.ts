import { hash } from "node:crypto";
import { compareText } from "../common/collections";
import { nfc } from "../text/unicode";

/** JSON with text and keys in NFC and keys sorted, so that equal values are equal text. */
export function canonicalJson(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(nfc(value));
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  const members = value as Record<string, unknown>;
  const keys = Object.keys(members).filter((key) => members[key] !== undefined);
  keys.sort((a, b) => compareText(nfc(a), nfc(b)));
  return `{${keys.map((key) => `${JSON.stringify(nfc(key))}:${canonicalJson(members[key])}`).join(",")}}`;
}

export function fingerprint(value: unknown): string {
  return hash("sha256", canonicalJson(value)).slice(0, 32);
}

/** The same for parts that are in NFC already, without walking them again. */
export function digest(parts: (string | string[] | null | undefined)[], hexDigits: number): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, hexDigits);
}

/** An effect is known by this, and not by its masked name, so that no change to masking can repeat its work. */
export function effectDigest(scope: string, key: string): string {
  return digest([scope, key], 32);
}
