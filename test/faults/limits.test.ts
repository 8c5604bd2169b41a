import { expect, test } from "vitest";
import { expectRefusal, workspace } from "../support/workspace";

const SMALL_HEAP = ["--max-old-space-size=512"];
const wrap = (findings) => `{"suite":"s","run_id":"r","day":"2026-09-18","findings":[${findings}]}`;

test.each([
  ["nothing", () => "", /is empty/],
  ["half a document", () => wrap("").slice(0, -5), /not valid JSON/],
  ["Python's NaN", () => wrap('{"detail":{"rate": NaN}}'), /has no NaN or Infinity/],
  [
    "bytes that are not UTF-8",
    () => Buffer.from(wrap('{"target":"caf\xe9","text":"x"}'), "latin1"),
    /not UTF-8/,
  ],
  ["more than 64 MiB", () => " ".repeat(64 * 2 ** 20 + 1), /limit of 64 MiB/],
  ["twenty million findings", () => wrap(`${"{},".repeat(20e6)}{}`), /more than 200,000 findings/],
  [
    "thirty million levels",
    () => wrap(`{"detail":${"[".repeat(30e6)}${"]".repeat(30e6)}}`),
    /nests too deep/,
  ],
  [
    "a detail of twenty million parts",
    () => wrap(`{"detail":{"a":[${"{},".repeat(20e6)}{}]}}`),
    /more than 4,000,000 values/,
  ],
  [
    "a text of 60 MB",
    () => wrap(`{"target":"a","text":"${"é".repeat(30e6)}"}`),
    /findings\[0\]\.text is longer/,
  ],
])("%s is refused within a 512 MiB heap", (_name, make, cause) => {
  const w = workspace({ schema: null });
  w.write("input.json", make());
  expectRefusal(w.cli(["record-checks", "input.json"], { node: SMALL_HEAP }), cause);
  expect(w.files()).toEqual(["input.json", "supervise.toml"]);
});

test("endless input is refused", () => {
  expectRefusal(workspace().shell("yes | supervise record-checks"), /limit of 64 MiB/);
});
