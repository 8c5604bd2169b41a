import fc from "fast-check";
import { expect, test } from "vitest";
import { maskSecrets } from "../../src/secrets/mask";
import { edgePhrases, signOffLetters } from "../../src/text/phrases";
import { realText } from "../support/text";

const EDGES = ["opening", "ending"];

test("any text gives well-formed phrases, the same in both Unicode spellings", () => {
  const markup = fc.constantFrom(
    "<p>",
    "</",
    "&#xD800;",
    "&amp",
    "http://",
    "#",
    "?",
    ". ",
    "\n",
    "記録",
    "ます",
  );
  fc.assert(
    fc.property(
      fc.array(fc.oneof(realText, markup)),
      realText,
      fc.constantFrom(...EDGES),
      (parts, signOff, edge) => {
        const [text, signOffs] = [parts.join(""), [signOffLetters(signOff)]];
        const phrases = edgePhrases(text, edge, signOffs);
        expect(phrases.every((phrase) => phrase !== "" && phrase.isWellFormed())).toBe(true);
        expect(edgePhrases(text.normalize("NFD"), edge, signOffs)).toEqual(phrases);
      },
    ),
    { numRuns: 1000 },
  );
});

test("decoration never changes an ending", () => {
  const words = fc.array(fc.constantFrom("ship", "café", "летопись", "مرحبا", "straße", "it's"), {
    minLength: 4,
    maxLength: 9,
  });
  const tails = fc.array(
    fc.constantFrom("!", " 🎉", " 🇯🇵", " #tag", " https://example.com/?a=b ", "<br>", "…", "\r\n"),
  );
  fc.assert(
    fc.property(words, tails, (list, tail) => {
      expect(edgePhrases(list.join(" ").toUpperCase() + tail.join(""), "ending", [])).toEqual(
        edgePhrases(list.join(" "), "ending", []),
      );
    }),
  );
});

// Were any pattern quadratic, one of these would outlast the test's limit.
test.each([
  "<",
  "<a ",
  "a.",
  "a-",
  "#",
  "#a ",
  "http://",
  "www.,",
  "記",
  "の",
  ". ",
  "token",
  "token: ",
  "://a:",
  "eyJ",
  "A",
  "bye ",
  "1",
])("a megabyte of %j is no trouble", (unit) => {
  const text = unit.repeat(1_000_000 / unit.length);
  for (const edge of EDGES) expect(edgePhrases(text, edge, ["bye"]).length).toBeLessThanOrEqual(2);
  expect(maskSecrets(text).length).toBeGreaterThan(0);
});
