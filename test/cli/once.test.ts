import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { beginEffect, finishEffect, settleEffect } from "../../src/index";
import { NFC, NFD } from "../support/text";
import { expectRefusal, targets, workspace } from "../support/workspace";

/** With a ledger, whose creation would be one more line on standard error. */
function established() {
  const w = workspace();
  beginEffect({ key: "earlier" }, w.where);
  return w;
}

const once = (w, script, ...options) => w.cli(["once", "k", ...options, "--", "sh", "-c", script]);

async function holding(w, script, ...options) {
  const holder = w.start([
    "once",
    "k",
    ...options,
    "--",
    process.execPath,
    "-e",
    `${script}; console.log("up")`,
  ]);
  await vi.waitFor(() => expect(holder.output.stdout).toContain("up"), 30_000);
  return holder;
}

test("24 processes race on one key, half in NFD, and the command runs once", async () => {
  const w = workspace();
  const racers = Array.from(
    { length: 24 },
    (_, n) => w.start(["once", n % 2 ? NFC : NFD, "--", "sh", "-c", "echo ran >> log"]).done,
  );
  for (const { status } of await Promise.all(racers)) expect([0, 75]).toContain(status);
  expect(readFileSync(w.path("log"), "utf8")).toBe("ran\n");
});

test("it executes with no shell, and is then a duplicate, except in another scope", () => {
  const w = workspace();
  const echo = (...options) => w.cli(["once", "k", ...options, "--", "echo", "$HOME; --db", "--db", "x"]);
  expect(echo()).toMatchObject({
    status: 0,
    stdout: "$HOME; --db --db x\n",
    stderr: expect.stringContaining(`created a new ledger at ${w.path("app.checks.db")}`),
  });
  expect(echo()).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("duplicate") });
  expect(echo("--scope", "b")).toMatchObject({ stdout: expect.stringContaining("--db"), stderr: "" });
});

test("another payload is refused before all else; another spelling of it is not", () => {
  const w = workspace();
  expect(once(w, "exit 7", "--payload", `{"a":"${NFC}","b":1}`, "--retry-on", "7").status).toBe(7);
  expectRefusal(once(w, "echo ran", "--payload", '{"a":2}'), /idempotency_key_reuse/);
  expect(once(w, "echo ran", "--payload", `{"b":1.0,"a":"${NFD}"}`).stdout).toBe("ran\n");
});

test("a command that cannot start had no effect", () => {
  const w = established();
  expectRefusal(w.cli(["once", "k", "--", "./missing"]), /could not be started/);
  expect(once(w, "echo ran").stdout).toBe("ran\n");
});

test.each([
  ["done", ""],
  ["failed", "ran\n"],
])(
  "an unlisted status is indeterminate, and a finding, until it is settled as %s",
  async (outcome, output) => {
    const w = workspace();
    expect(once(w, "exit 3", "--retry-on", "7,75").status).toBe(3);
    expectRefusal(once(w, "echo ran"), /indeterminate/);
    expect((await w.run()).findings).toMatchObject([
      { check: "unsettled-effect", target: "effect/default/k", severity: "error" },
    ]);
    expect(w.cli(["once", "k", "--settle", outcome]).status).toBe(0);
    expect((await w.run("17:00")).resolved).toHaveLength(1);
    expect(once(w, "echo ran")).toMatchObject({ status: 0, stdout: output });
  },
);

test("the lease is renewed while the command runs, and a signal reaches it", async () => {
  const w = workspace();
  const holder = await holding(
    w,
    'process.on("SIGTERM", () => { console.log("told"); process.exit(0); }); setTimeout(() => {}, 6e4)',
    "--lease",
    "2s",
  );
  await setTimeout(3000);
  expect(once(w, "echo ran")).toMatchObject({ status: 75, stdout: "" });
  expectRefusal(w.cli(["once", "k", "--settle", "failed"]), /is leased/);
  holder.child.kill("SIGTERM");
  expect((await holder.done).stdout).toContain("told");
  expectRefusal(once(w, "echo ran"), /indeterminate/);
});

test.each([
  [9, 137],
  [40, 128],
])("a command killed by signal %i is of unknown outcome", (signal, status) => {
  const w = workspace();
  expect(once(w, `kill -${signal} $$`, "--retry-on", String(status)).status).toBe(status);
  expectRefusal(once(w, "echo ran"), /indeterminate/);
});

test("a late holder may report, unless the key was settled meanwhile", async () => {
  const w = workspace();
  const [late, overruled] = ["a", "b"].map((key) => ({
    key,
    scope: "x/y",
    token: beginEffect({ key, scope: "x/y", lease: "1ms" }, w.where).token,
  }));
  const decide = (key) => beginEffect({ key, scope: "x/y" }, w.where).decision;
  await setTimeout(10);
  expect([decide("a"), targets(await w.run())]).toEqual([
    "indeterminate",
    ["effect/x%2Fy/a", "effect/x%2Fy/b"],
  ]);
  for (const _retry of [1, 2])
    expect(finishEffect({ ...late, outcome: "done" }, w.where).outcome).toBe("done");
  expect(() => finishEffect({ ...late, outcome: "failed" }, w.where)).toThrow(/already reported as done/);
  settleEffect({ key: "b", scope: "x/y", settle: "failed" }, w.where);
  expect(() => finishEffect({ ...overruled, outcome: "done" }, w.where)).toThrow(/settled meanwhile/);
  expect([decide("a"), decide("b")]).toEqual(["duplicate", "execute"]);
});

test.each(
  [
    [["k".repeat(1001), "--", "true"], /key is longer than the limit of 1,000/],
    [["k", "--scope", "s".repeat(201), "--", "true"], /--scope is longer than the limit of 200/],
    [["k", "--payload", "{a}", "--", "true"], /--payload is not valid JSON/],
    [["k", "--payload", "1789012345678901234", "--", "true"], /--payload is a number that JSON cannot hold/],
    [["k", "--retry-on", "0", "--", "true"], /--retry-on cannot be/],
    [["k", "echo", "--timezone", "UTC"], /must follow the key and --/],
    [["k"], /either -- COMMAND or --settle/],
  ].map(([args, cause]) => [cause, args]),
)("refuses with %s", (cause, args) => {
  const w = workspace();
  expectRefusal(w.cli(["once", ...args]), cause);
  expect(w.files()).toEqual(["app.db", "supervise.toml"]);
});

test("if the outcome cannot be recorded, it says that the command ran", () => {
  expectRefusal(
    once(established(), "rm app.checks.db"),
    /ran and ended with status 0, but that was not recorded/,
  );
});
