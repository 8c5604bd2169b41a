import type { Id } from "../model/id";
import { nfc } from "../text/unicode";
import { parseInstant } from "../time/instant";
import type { WallClock } from "../time/zone";
import type { Raw } from "./session";

// Each reader gives null for NULL or blank text, and undefined for a value that it cannot read.

export function readText(raw: Raw): string | null {
  if (typeof raw === "string") return nfc(raw.trim()) || null;
  if (typeof raw === "object") return raw && readText(new TextDecoder().decode(raw));
  // Written out in full, a rounded id would look exact.
  return typeof raw === "number" && Math.abs(raw) > Number.MAX_SAFE_INTEGER
    ? raw.toExponential()
    : String(raw);
}

export function readId(raw: Raw): Id | null | undefined {
  if (typeof raw === "bigint" || typeof raw === "number") {
    const number = Number(raw);
    return Number.isSafeInteger(number) ? number : String(raw);
  }
  if (typeof raw !== "string") return raw === null ? null : undefined;
  if (/^(?:0|-?[1-9]\d{0,15})$/.test(raw) && Number.isSafeInteger(Number(raw))) return Number(raw);
  return raw.trim() === "" ? null : nfc(raw);
}

export function readTime(raw: Raw, zone: WallClock): number | null | undefined {
  if (raw === null) return null;
  const value = typeof raw === "bigint" ? Number(raw) : typeof raw === "object" ? (readText(raw) ?? "") : raw;
  return parseInstant(value, zone) ?? (readText(raw) === null ? null : undefined);
}

export function readCount(raw: Raw): number | null | undefined {
  if (typeof raw === "bigint") return Number(raw);
  const text = readText(raw);
  return text === null ? null : /^-?\d+(?:\.0+)?$/.test(text) ? Number(text) : undefined;
}
