import { invalid, messageOf } from "../common/errors";
import { clip, thousands } from "../text/display";
import { wellFormed } from "./fields";
import { LIMITS } from "./limits";
import { isPlainObject, Problem } from "./validate";

/** UTF-8, less a byte-order mark. */
export function decodeText(bytes: Uint8Array, origin: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw invalid(`${origin} is not UTF-8 text; save it as UTF-8`);
  }
}

export function parseJson(text: string, origin: string): unknown {
  if (text.trim() === "") throw invalid(`${origin} is empty; give it one JSON value`);
  refuseOversized(text, origin);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser quotes the text around the fault, which may hold a secret.
    const cause = messageOf(error).replace(/, (?:\.\.\.)?".*/s, "");
    // Python writes these two unasked, and the parser gives no position for them.
    const next =
      /token '[NI]'/.test(cause) && /NaN|Infinity/.test(text)
        ? "JSON has no NaN or Infinity, so send null"
        : "mend it and try again";
    throw invalid(`${origin} is not valid JSON (${clip(cause, 120)}); ${next}`);
  }
}

/** Parsed, some megabytes of brackets would fill the heap before any limit could be checked. */
function refuseOversized(text: string, origin: string): void {
  let [depth, values, topItems] = [0, 0, 0];
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{" || character === ",") {
      if (character !== ",") depth++;
      else if (depth <= 2) topItems++;
      // These bounds are loose, so that input just past a limit is refused by the schema, which names the field.
      if (depth > 1000)
        throw invalid(`${origin} nests too deep; a detail or payload may be ${LIMITS.depth} deep`);
      if (topItems > 2 * LIMITS.findings) throw tooMany(origin, LIMITS.findings, "findings");
      if (++values > LIMITS.jsonValues) throw tooMany(origin, LIMITS.jsonValues, "values");
    }
  }
}

function tooMany(origin: string, limit: number, what: string): Error {
  return invalid(`${origin} holds more than ${thousands(limit)} ${what}; split it into runs`);
}

/** Throws a Problem unless the value survives as JSON in NFC with nothing lost. */
export function checkJson<Value>(value: Value, path: (string | number)[] = []): Value {
  if (typeof value === "string") wellFormed(value, path);
  else if (typeof value === "number") checkNumber(value, path);
  else if (Array.isArray(value) || isPlainObject(value)) checkMembers(value, path);
  else if (value !== null && typeof value !== "boolean") throw new Problem("is not a JSON value", path);
  return value;
}

function checkNumber(value: number, path: (string | number)[]): void {
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return;
  throw new Problem("is a number that JSON cannot hold exactly; send it as text", path);
}

function checkMembers(parent: unknown[] | Record<string, unknown>, path: (string | number)[]): void {
  if (path.length >= LIMITS.depth) throw new Problem(`nests deeper than ${LIMITS.depth} levels; flatten it`);
  if (Array.isArray(parent)) {
    for (const [index, item] of parent.entries()) checkJson(item, [...path, index]);
    return;
  }
  const keys = new Set<string>();
  for (const [key, item] of Object.entries(parent)) {
    const normal = wellFormed(key, [...path, key]);
    if (keys.has(normal)) throw new Problem("collides in NFC with another key; keep one", [...path, normal]);
    keys.add(normal);
    if (item !== undefined) checkJson(item, [...path, key]);
  }
}
