import fc from "fast-check";

const PIECES = [
  "é",
  "e\u0301",
  "e",
  "ñ",
  "Å",
  "\u212b",
  "ﬁ",
  "fi",
  "が",
  "か\u3099",
  "한",
  "記録",
  "مرحبا",
  "й",
  "и\u0306",
  "👩‍👩‍👧",
  ":",
  "%",
  "%3A",
  "#",
  "#2",
  "/",
  " ",
  "a",
];

/** Real non-ASCII text, rich in what normalising changes and in what keys reserve. */
export const realText = fc.oneof(
  fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 6 }),
  fc.string({ unit: "grapheme", minLength: 1, maxLength: 12 }),
);

export const NFC = "facture:caf\u00e9_8812";
export const NFD = "facture:cafe\u0301_8812";
