import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { checkTrend, listChecks, recordChecks } from "../../src/index";
import { NFC, NFD } from "../support/text";
import { DAY, workspace } from "../support/workspace";

const call = (findings, rest = {}) => ({ suite: "links", run_id: "noon", day: DAY, findings, ...rest });
const dead = (target, rest = {}) => ({ target, text: "dead", ...rest });
const nest = (depth) => (depth === 0 ? 1 : { a: nest(depth - 1) });

test("a retry replays, in any order, and the next run of the day gets its own summary", () => {
  const w = workspace();
  expect(recordChecks(call([dead("a"), dead("b"), dead("a")]), w.where)).toMatchObject({
    recorded: 3,
    replayed: 0,
    summary: { score: 2 },
  });
  expect(recordChecks(call([dead("b"), dead("a")]), w.where)).toMatchObject({ recorded: 0, replayed: 3 });
  expect(recordChecks(call([dead("a"), dead("b")], { run_id: "five" }), w.where)).toEqual({
    recorded: 1,
    replayed: 2,
    summary: { key: "links:(all):2026-09-18:five", outcome: "recorded", score: 2 },
    rows: ["a", "b"].map((target) => ({
      key: expect.stringContaining(`links:${target}:`),
      outcome: "replayed",
    })),
  });
  expect(w.rows({ run_id: "five" }).map(({ target }) => target)).toEqual(["(all)", "b", "a"]);
  expect(w.ledger("SELECT * FROM checks WHERE target = 'a'")).toEqual([
    {
      key: expect.any(String),
      finding_id: expect.any(String),
      suite: "links",
      check_name: "links",
      target: "a",
      day: DAY,
      run_id: "noon",
      severity: "warning",
      score: null,
      text: "dead",
      detail: "{}",
      recorded_at: expect.stringMatching(/Z$/),
      labels: "{}",
      cause: "links: dead",
    },
  ]);
});

test("a known run with other findings is refused, and nothing is written", () => {
  const w = workspace();
  recordChecks(call([dead("a")]), w.where);
  const before = readFileSync(w.path("app.checks.db"));
  for (const findings of [[], [dead("b")], [dead("a", { severity: "note" })]]) {
    expect(() => recordChecks(call(findings), w.where)).toThrow(
      /^idempotency_key_reuse.*findings=1.*new run_id/,
    );
  }
  expect(readFileSync(w.path("app.checks.db")).equals(before)).toBe(true);
});

test("NFC and NFD are one target, run id, lookup and payload", () => {
  const w = workspace();
  const spelled = (text) =>
    call([{ target: text, text, id: text, detail: { [text]: [text] } }], { run_id: text });
  const { rows, summary } = recordChecks(spelled(NFD), w.where);
  expect(recordChecks(spelled(NFC), w.where)).toMatchObject({ recorded: 0, replayed: 2 });
  for (const query of [{ target: NFD }, { target: NFC }, { key: rows[0].key.normalize("NFD") }]) {
    expect(w.rows(query)).toMatchObject([{ target: NFC, run_id: NFC, text: NFC, detail: { [NFC]: [NFC] } }]);
  }
  expect(w.rows({ run_id: NFD, summaries: true })).toMatchObject([{ key: summary.key }]);
});

test("different words stay apart, in any script", () => {
  const w = workspace();
  const words = [
    "café",
    "cafe",
    "Café",
    "ﬁ",
    "fi",
    "請求書",
    "فاتورة",
    "счёт",
    "🧾",
    "'; DROP TABLE verdicts; --",
    "a\0b",
    "😀".repeat(1000),
  ];
  expect(recordChecks(call(words.map((word) => dead(word))), w.where).recorded).toBe(words.length + 1);
  for (const target of words) expect(w.rows({ target })).toMatchObject([{ target }]);
});

test("outside findings differ by their text, unless an id stands in for it", () => {
  const w = workspace();
  recordChecks(
    call([dead("a"), dead("a", { text: "slow" }), dead("b", { id: "1", text: "took 3 s" })]),
    w.where,
  );
  recordChecks(call([dead("b", { id: "1", text: "took 9 s" })], { run_id: "five" }), w.where);
  expect(checkTrend({ now: DAY }, w.where).checks).toMatchObject([
    { current: { findings: 3, new: 3, runs: 2 } },
  ]);
});

test("a summary counts every check that ran, zeros too", () => {
  const w = workspace();
  recordChecks(call([dead("a", { check: "dead" })], { checks: ["dead", "slow"] }), w.where);
  recordChecks(call([], { run_id: "all" }), w.where);
  recordChecks(call([], { run_id: "one", checks: ["slow"] }), w.where);
  expect(w.rows({ summaries: true }).map(({ text, detail }) => [text, detail])).toEqual([
    ["findings=0", { slow: 0 }],
    ["findings=0", { dead: 0, slow: 0 }],
    ["findings=1", { dead: 1, slow: 0 }],
  ]);
  expect(checkTrend({ now: DAY }, w.where).checks.map(({ current }) => current.runs)).toEqual([2, 3]);
});

test.each(
  [
    [call([], { runId: "x" }), /^runId is unknown; did you mean "run_id"/],
    [call([], { run_id: undefined }), /^run_id /],
    [call([], { run_id: " " }), /^run_id must not be blank/],
    [call([], { day: "2026-02-30" }), /^day must be a real date/],
    [call([], { suite: "Link Check" }), /^suite must be a name/],
    [call([dead("a"), dead("b", { sevrity: "note" })]), /^findings\[1\]\.sevrity is unknown/],
    [call([dead("(all)")]), /^findings\[0\]\.target cannot be \(all\)/],
    [call([dead("x".repeat(1001))]), /^findings\[0\]\.target is longer than the limit of 1,000/],
    [call([dead("a", { text: "x".repeat(10_001) })]), /^findings\[0\]\.text is longer/],
    [call([dead("\ud83d")]), /^findings\[0\]\.target holds a lone surrogate/],
    [
      call([dead("a", { detail: { list: ["\ud83d"] } })]),
      /^findings\[0\]\.detail\.list\[0\] holds a lone surrogate/,
    ],
    [call([dead("a", { detail: { [NFC]: 1, [NFD]: 2 } })]), /^findings\[0\]\.detail\..* collides in NFC/],
    [call([dead("a", { detail: nest(33) })]), /^findings\[0\]\.detail nests deeper than 32/],
    [
      call([dead("a", { detail: { id: 2 ** 60 } })]),
      /^findings\[0\]\.detail\.id is a number that JSON cannot hold/,
    ],
    [call([dead("a", { detail: { at: new Date() } })]), /^findings\[0\]\.detail\.at is not a JSON value/],
    [call(Array(200_001).fill(dead("a"))), /^findings holds more than the limit of 200,000/],
    [call(Array(7000).fill(dead("a", { text: "x".repeat(10_000) }))), /64 MiB/],
  ].map(([input, cause]) => [cause, input]),
)("refuses with %s, and creates nothing", (cause, input) => {
  const w = workspace();
  expect(() => recordChecks(input, w.where)).toThrow(cause);
  expect(w.files()).toEqual(["app.db", "supervise.toml"]);
});

test("takes what is just within the limits, and null for what is optional", () => {
  const finding = dead("e\u0301".repeat(1000), {
    text: "x".repeat(10_000),
    detail: nest(32),
    check: null,
    severity: null,
    id: null,
  });
  expect(recordChecks(call([finding], { checks: null }), workspace().where).recorded).toBe(2);
});

test("a severity may be typed in any case", () => {
  const w = workspace();
  recordChecks(call([dead("a", { severity: " ERROR" })]), w.where);
  expect(w.rows({ target: "a" })).toMatchObject([{ severity: "error" }]);
});

test("pages hold each row once, though more are recorded between them", () => {
  const w = workspace();
  recordChecks(call([..."abcd"].map((target) => dead(target))), w.where);
  const first = listChecks({ limit: 3 }, w.where);
  recordChecks(call([], { run_id: "five" }), w.where);
  const second = listChecks({ limit: 2, cursor: first.next_cursor }, w.where);
  expect([...first.rows, ...second.rows].map(({ target }) => target)).toEqual(["(all)", "d", "c", "b", "a"]);
  expect(second.next_cursor).toBeNull();
});

test("a long-lived caller notices that the ledger was replaced", () => {
  const w = workspace();
  recordChecks(call([]), w.where);
  rmSync(w.path("app.checks.db"));
  expect(recordChecks(call([]), w.where).recorded).toBe(1);
  expect(w.ledger("SELECT key FROM checks")).toHaveLength(1);
});

test("texts that differ only in a token are stored masked, and stay two findings", () => {
  const w = workspace();
  recordChecks(call(["a", "b"].map((token) => dead("a", { text: `?access_token=${token}` }))), w.where);
  expect(w.rows({ target: "a" })).toMatchObject(Array(2).fill({ text: "?access_token=[masked]" }));
});
