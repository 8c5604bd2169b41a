const NON_ASCII = /[\u0080-\uffff]/;

export function nfc(text: string): string {
  return NON_ASCII.test(text) ? text.normalize("NFC") : text;
}

/** The form in which platforms, accounts, kinds, phases and statuses are compared. */
export function foldName(text: string): string {
  return nfc(nfc(text).trim().toLowerCase());
}

/** Percent-escapes the characters that would let one part of a key or target pass for two. */
export function escapePart(part: string, reserved: RegExp): string {
  return part.replace(reserved, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}
