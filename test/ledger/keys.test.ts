import fc from "fast-check";
import { expect, test } from "vitest";
import { summaryKey, toVerdicts } from "../../src/ledger/keys";
import { realText } from "../support/text";
import { DAY } from "../support/workspace";

const verdictsOf = (findings) =>
  toVerdicts(
    { suite: "s", day: DAY, runId: "r" },
    findings.map((finding) => ({ kind: "outside", ...finding })),
  );

function keys({ target, text = "t", runId = "r", detail, attempt = 1 }) {
  const [{ key, findingId }] = verdictsOf([{ check: "c", severity: "note", target, text, detail }]);
  return { finding: key, id: findingId, summary: summaryKey({ suite: "s", day: DAY, runId }, attempt) };
}

test("keys have the documented form", () => {
  expect(keys({ target: "post/148", runId: "five" })).toMatchObject({
    finding: expect.stringMatching(/^s:post\/148:2026-09-18:[0-9a-f]{16}$/),
    summary: "s:(all):2026-09-18:five",
  });
  expect(keys({ target: "a:b%", runId: "x:#", attempt: 2 })).toMatchObject({
    finding: expect.stringMatching(/^s:a%3Ab%25:/),
    summary: "s:(all):2026-09-18:x%3A%23#2",
  });
});

test("both spellings of any text give the same keys, in values and in object keys", () => {
  fc.assert(
    fc.property(realText, realText, realText, (target, text, runId) => {
      const spelled = (form) => {
        const [a, b, c] = [target, text, runId].map((part) => part.normalize(form));
        return keys({
          target: a,
          text: b,
          runId: c,
          detail: form === "NFC" ? { [`k${a}`]: [b], z: 1 } : { z: 1, [`k${a}`]: [b] },
        });
      };
      expect(spelled("NFD")).toEqual(spelled("NFC"));
    }),
  );
});

test("no two sets of parts give one key, since every key can be read back", () => {
  const unescaped = (part) => part.replace(/%(25|3A|23)/g, decodeURIComponent);
  fc.assert(
    fc.property(realText, realText, fc.integer({ min: 1, max: 3 }), (target, runId, attempt) => {
      const { finding, summary } = keys({ target, runId, attempt });
      expect(finding.split(":").map(unescaped)).toEqual(["s", target.normalize(), DAY, expect.any(String)]);
      const [, all, , run, ...rest] = summary.split(":");
      const [id, number = "1"] = run.split("#");
      expect([all, unescaped(id), Number(number), rest]).toEqual(["(all)", runId.normalize(), attempt, []]);
    }),
    { numRuns: 1000 },
  );
});

test("the digest covers all that a finding says", () => {
  const base = { check: "c", severity: "note", target: "t", text: "x" };
  const changes = [
    {},
    { check: "d" },
    { severity: "error" },
    { text: "y" },
    { id: "x" },
    { labels: { account: "a" } },
    { detail: { a: 1 } },
    { detail: { a: "1" } },
    { detail: JSON.parse('{"__proto__":1}') },
  ];
  const findings = changes.map((change) => ({ ...base, ...change }));
  expect(verdictsOf(findings)).toHaveLength(changes.length);
});
