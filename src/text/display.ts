import { maskQuoted, maskSecrets } from "../secrets/mask";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to be escaped
const CONTROLS = /[\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Escapes whatever could break a line, move the cursor or reorder the text around it. */
export function oneLine(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text.replace(
    CONTROLS,
    (control) => SHORT_ESCAPES[control] ?? `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Masking comes before cutting, since a token cut short is no longer recognised. */
const READ_AHEAD = 10_000;

/** The start of another program's words, such as an error. Ids that `cited` holds stay readable. */
export function excerpt(text: string, length: number, cited?: string): string {
  return clip(maskQuoted(clip(text, length + READ_AHEAD), cited), length);
}

/** The start of a value that we cite, such as an id or a caption. */
export function cite(text: string, length: number): string {
  return clip(maskSecrets(clip(text, length + READ_AHEAD)), length);
}

export function quote(text: string, length = 80): string {
  return `"${cite(text, length)}"`;
}

/** By hand, because toLocaleString would load locale data into every run. */
export function thousands(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string): string {
  return `${thousands(count)} ${noun}${count === 1 ? "" : "s"}`;
}
