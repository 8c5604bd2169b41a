import { hash } from "node:crypto";
import { isSecret, MASK, maskByContext } from "./contexts";
import { replaceRandom } from "./randomness";

const TELLTALE =
  /pass|pw|otp|token|secret|credential|key|auth|bearer|jwt|sig|code|sess|li_at|csrf|cookie|value|[(@]|curl|pin\W|[ "']-[apu]| --user|:\d+:[a-z]/;
const LONG_RUN = /(?:^|[^\w%+~/.-])[\w%+~/.-]{16}/;
/** Where a URL carries its credentials: in its query, or in a path that leads to a hook. */
const PRIVATE_PART_OF_URL = /(?<=[?&#][\w.-]{1,50}=)[^\s&"'<>]+|(?<=hooks?\/)[^\s?"'<>]+/gi;
const ID_NAME = /(?:^|[_-])(?:ids?|uuid|sha|hash)$|[a-z]Ids?$/;

/** Most text holds nothing that any rule could match, and is let through at the cost of this one test. */
export function mayHoldSecret(text: string): boolean {
  return TELLTALE.test(text.toLowerCase()) || (text.length >= 16 && LONG_RUN.test(text));
}

/** For text that may cite ids, which look random too. It hides what its surroundings show to be a secret. */
export function maskSecrets(text: string): string {
  if (!mayHoldSecret(text)) return text;
  const masked = maskByContext(text);
  return /[?&#]|hook/.test(masked)
    ? masked.replace(PRIVATE_PART_OF_URL, (part) => replaceRandom(part, () => MASK))
    : masked;
}

/** For another program's words, such as an error. It also hides whatever looks random, unless `cited` holds it. */
export function maskQuoted(text: string, cited = ""): string {
  if (!mayHoldSecret(text)) return text;
  return replaceRandom(maskSecrets(text), (random) => (maskSecrets(cited).includes(random) ? random : MASK));
}

/** For a target, key or label. Where it hides something, a digest keeps the name apart from every other. */
export function maskName(name: string): string {
  const masked = maskSecrets(name);
  if (masked === name) return name;
  return masked.replace(MASK, `[masked:${hash("sha256", name).slice(0, 12)}]`);
}

/** Masks the text in a JSON value with `mask`, but only by context where its key calls it an id. */
export function maskJson(value: unknown, mask: (text: string) => string): unknown {
  if (typeof value === "string") return mask(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => maskJson(item, mask));
  const isCookie =
    "value" in value && ("name" in value || "key" in value) && ("domain" in value || "path" in value);
  const members = Object.entries(value).map(([key, member]) => {
    const label = key === "value" && "name" in value ? String(value.name) : key;
    if (!isSecret(label, member) && !(isCookie && key === "value"))
      return [maskName(key), maskJson(member, ID_NAME.test(key) ? maskSecrets : mask)];
    return [maskName(key), typeof member === "number" ? MASK : maskJson(member, () => MASK)];
  });
  return Object.fromEntries(members);
}
