import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { setImmediate, setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { at, DAY, expectRefusal, workspace } from "../support/workspace";

const payload = (run_id, targets) =>
  JSON.stringify({
    suite: "s",
    run_id,
    day: DAY,
    findings: targets.map((target) => ({ target, text: "x" })),
  });
const sum = (list, field) => list.reduce((total, item) => total + item[field], 0);
const expectSound = (w) => expect(w.ledger("PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);

test("40 writers race on a fresh ledger: each row once, the receipts add up, and no lock error", async () => {
  const w = workspace({ posts: [{}, {}] });
  const shared = Array.from({ length: 20 }, (_, n) => `shared/${n}`);
  const writers = Array.from({ length: 40 }, (_, n) => {
    const run = n % 2 ? "same" : `own-${n}`;
    if (n >= 30) return ["--run-id", run, "--now", at("12:00"), "--fail-on", "never", "--format", "json"];
    w.write(`${n}.json`, payload(run, [...shared, run]));
    return ["record-checks", `${n}.json`];
  });
  const results = await Promise.all(writers.map((args) => w.start(args).done));
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(Array(40).fill([0, ""]));
  const receipts = results.map(({ stdout }) => JSON.parse(stdout)).map((output) => output.receipt ?? output);
  const rows = 20 + 2 * 16 + (2 + 6);
  expect(w.ledger("SELECT count(*) AS total, count(DISTINCT key) AS keys FROM checks")).toEqual([
    { total: rows, keys: rows },
  ]);
  expect([sum(receipts, "recorded"), sum(receipts, "replayed")]).toEqual([rows, 30 * 22 + 10 * 3 - rows]);
});

test("killed at any moment of a write, a run is whole or absent, and its retry completes it", async () => {
  const w = workspace();
  const SIZE = 5000;
  const outcomes = [];
  for (const [round, delay] of [0, ...fc.sample(fc.nat(120), 11)].entries()) {
    const run_id = `r${round}`;
    w.write(
      "run.json",
      payload(
        run_id,
        Array.from({ length: SIZE }, (_, n) => `${round}/${n}`),
      ),
    );
    const { child, done } = w.start(["record-checks", "run.json"]);
    // The journal appears with the transaction's first write.
    while (child.exitCode === null && !existsSync(w.path("app.checks.db-journal"))) await setImmediate();
    if (delay > 0) await setTimeout(delay);
    child.kill("SIGKILL");
    await done;

    const stored = w.json(["list-checks", "--run-id", run_id, "--limit", "0"]).length;
    expect([0, SIZE + 1]).toContain(stored);
    expect(w.json(["record-checks", "run.json"])).toMatchObject({
      recorded: SIZE + 1 - stored,
      replayed: stored,
    });
    outcomes.push(stored);
  }
  expect(outcomes).toContain(0);
  expect(w.ledger("SELECT count(*) AS total FROM checks")).toEqual([{ total: 12 * (SIZE + 1) }]);
  expectSound(w);
});

test.each([
  // A limit on file size fails the write part-way, as a full disk does, and needs no mount.
  [
    "a full disk",
    /disk is full/,
    (w) => w.shell(`ulimit -f ${Math.ceil(statSync(w.path("app.checks.db")).size / 512)}; supervise`),
  ],
  [
    "a read-only ledger",
    /read-only/,
    (w) => {
      chmodSync(w.dir, 0o755);
      chmodSync(w.path("app.checks.db"), 0o444);
      expect(w.unprivileged(["list-checks"]).stdout).toContain("post/1");
      const result = w.unprivileged([]);
      chmodSync(w.path("app.checks.db"), 0o644);
      return result;
    },
  ],
])(
  "with %s the findings are printed, the status is 2 and the ledger is intact",
  (_name, cause, runWithFault) => {
    const w = workspace({ posts: [{}] });
    w.cli([]);
    const before = readFileSync(w.path("app.checks.db"));
    w.insert("posts", Array(2000).fill({}));
    const result = runWithFault(w);
    expectRefusal(result, cause);
    expect(result.stdout).toMatch(
      /ongoing error failed-post post\/1 .*new error failed-post post\/2001 .*recorded=no/s,
    );
    expectSound(w);
    expect(readFileSync(w.path("app.checks.db")).equals(before)).toBe(true);
    expect(w.json([]).receipt.summary).toMatchObject({ outcome: "recorded", score: 2001 });
  },
);
