import { readFileSync, rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { resolveSetup } from "../../src/config/setup";
import { SUPERVISE } from "../../src/config/suites";
import { ack } from "../../src/index";
import { planRun } from "../../src/suite/plan";
import { runSuite } from "../../src/suite/run";
import { receiver } from "../support/receiver";
import { acts, ran } from "../support/tester";
import { at, targets, workspace } from "../support/workspace";

async function notifying(settings = "", rows = { posts: [{}] }) {
  const hook = await receiver();
  return { hook, w: workspace({ config: hook.config + settings, ...rows }) };
}

test("a finding whose error differs only in a number is posted once, and then its mending", async () => {
  const { hook, w } = await notifying("", { posts: [{ error: "<!channel> trace 1" }] });
  await w.run("12:00");
  w.sql("UPDATE posts SET error = '<!channel> trace 2'");
  expect((await w.run("17:00")).findings).toMatchObject([{ state: "ongoing" }]);
  w.sql("DELETE FROM posts");
  await w.run("18:00");
  await w.run("19:00");
  expect(hook.attempts).toMatchObject([
    {
      method: "POST",
      type: "application/json",
      body: {
        findings: [{ target: "post/1" }],
        resolved: [],
        text: expect.stringContaining("&lt;!channel&gt;"),
      },
    },
    { body: { findings: [], resolved: [{ check: "failed-post", target: "post/1" }] } },
  ]);
});

test.each([
  [500, /answered 500/],
  [302, /answered 302/],
  [101, /closed the connection/],
  [null, /no answer in 1s/],
])("a receiver that answers %s loses nothing, not even yesterday's event", async (status, cause) => {
  const { hook, w } = await notifying('timeout = "1s"', { runs: [ran("09:00", null, { status: "failed" })] });
  hook.status = status;
  expect(await w.run()).toMatchObject({
    exit_status: 2,
    errors: [expect.stringMatching(cause)],
    receipt: { recorded: 2 },
  });
  hook.status = 200;
  w.configure(hook.config);
  expect(await w.run("19 12:00")).toMatchObject({ exit_status: 0, findings: [] });
  expect(hook.delivered()).toEqual(["run/1"]);
});

test("a receiver that is down is named without its URL, and the findings are printed", async () => {
  const hook = await receiver();
  hook.close();
  const { status, stdout, stderr } = await workspace({ posts: [{}] }).start([], {
    env: { SUPERVISE_WEBHOOK: hook.url },
  }).done;
  expect([status, stdout, stderr]).toEqual([
    2,
    expect.stringContaining("post/1"),
    expect.stringContaining("could not be reached"),
  ]);
  expect(stdout + stderr).not.toMatch(/s3cret|127\.0/);
});

test("a run does not send what another is sending, and takes over when that one is killed", async () => {
  const { hook, w } = await notifying('timeout = "2m"');
  hook.status = null;
  const sender = w.start([]);
  await vi.waitFor(() => expect(hook.attempts).toHaveLength(1), 30_000);
  hook.status = 200;
  await w.start([]).done;
  expect(hook.delivered()).toEqual([]);
  sender.child.kill("SIGKILL");
  await sender.done;
  await w.start([]).done;
  expect(hook.delivered()).toEqual(["post/1"]);
});

test("racing runs deliver each finding once on each channel", async () => {
  const { hook, w } = await notifying("", { posts: [{}, {}] });
  const results = await Promise.all(Array.from({ length: 8 }, () => w.start(["--only-new"]).done));
  expect(hook.delivered()).toEqual(["post/1", "post/2"]);
  expect(results.flatMap(({ stdout }) => stdout.match(/post\/\d/g) ?? [])).toEqual(["post/1", "post/2"]);
});

test("dry runs, earlier runs, acks, low severities and old history send nothing", async () => {
  const { hook, w } = await notifying('min_severity = "warning"', {
    engagements: acts(["09:00", "09:01"]),
    runs: [ran("1 09:00", null, { status: "failed" })],
  });
  await w.run("12:00", { since: "all" });
  w.insert("posts", [{}]);
  await w.run("13:00", { dry_run: true });
  await w.run("11:00");
  ack({ target: "post/1", for: "3h", now: at("11:00") }, w.where);
  await w.run("13:00");
  expect(hook.attempts).toEqual([]);
  await w.run("15:00");
  expect(hook.delivered()).toEqual(["post/1"]);
});

test("a run that cannot record, or cannot read, says so", async () => {
  const { hook, w } = await notifying();
  w.write("app.checks.db", "not a ledger");
  await w.run();
  rmSync(w.path("app.db"));
  await expect(w.run()).rejects.toThrow("no database");
  expect(hook.accepted.map(({ text }) => text)).toEqual([
    expect.stringContaining("not a supervise ledger"),
    expect.stringContaining("no database"),
  ]);
});

test("a long message has counts first, then errors, then what was cut", async () => {
  const { hook, w } = await notifying("", {
    engagements: acts(["09:00", "09:01"]),
    posts: Array.from({ length: 200 }, (_, n) => ({ error: `${"<&>".repeat(40)}${"!".repeat(n)}` })),
  });
  await w.run();
  const [{ text, findings }] = hook.accepted;
  const lines = text.split("\n");
  expect([findings.length, text.length < 4000]).toEqual([201, true]);
  expect(lines[0]).toMatch(/^supervise: 200 failed-post, 1 pacing/);
  expect(lines[1]).toMatch(/^error failed-post post\/1:/);
  expect(lines.at(-1)).toContain(`${201 - (lines.length - 2)} more lines`);
});

test("a command gets the lines with no shell; one that fails, hangs or is missing is tried again", async () => {
  const w = workspace({ posts: [{ error: "$(touch pwned)" }] });
  const use = (command, limit = "1m") =>
    w.configure(`[notify]\ntimeout = "${limit}"\ncommand = ${JSON.stringify(command)}`);
  for (const [cause, ...setting] of [
    [/status 3/, ["sh", "-c", "exit 3"]],
    [/did not finish/, ["sleep", "60"], "200ms"],
    [/ENOENT/, ["no-such-program"]],
  ]) {
    use(...setting);
    expect((await w.run()).errors).toEqual([expect.stringMatching(cause)]);
  }
  use(["tee", "-a", "mail; $HOME"]);
  await w.run();
  await w.run();
  expect(readFileSync(w.path("mail; $HOME"), "utf8")).toMatch(
    /^[^\n]*failed-post post\/1 [^\n]*\$\(touch pwned\)\n$/,
  );
  expect(w.files()).not.toContain("pwned");
});

test("--only-new is its own channel, which neither a manual nor a dry run silences", async () => {
  const { w } = await notifying();
  const cron = (time, ...args) => w.start(["--only-new", "--now", at(time), ...args]).done;
  expect(targets(await w.run("09:00", { only_new: true, dry_run: true }))).toEqual(["post/1"]);
  await w.run("10:00");
  for (const args of [["--dry-run"], []])
    expect(await cron("12:00", ...args)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("post/1"),
    });
  expect(await cron("17:00")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  w.configure('[custom.broken]\nsql = "SELECT nope"');
  await cron("18:00");
  expect(await cron("19:00")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("broken"),
  });
});

test("a manual --since run after an outage does not silence cron", async () => {
  const w = workspace({ runs: [ran("2 09:00", null, { status: "failed" })] });
  await w.run("1 12:00");
  await w.run("11 12:00", { since: "all" });
  expect(targets(await w.run("12 12:00", { only_new: true }))).toEqual(["run/1"]);
});

test("nor does a run that overtakes it", async () => {
  const w = workspace({ posts: [{}] });
  const overtaken = planRun(SUPERVISE, { only_new: true }, resolveSetup(w.where));
  await w.start([]).done;
  expect(targets(await runSuite(overtaken))).toEqual(["post/1"]);
});

test.each([
  ["is left alone", 30, []],
  ["is taken over once it has run out", -1, ["post/1"]],
  ["is taken over if it was made on a clock far ahead", 24 * 60, ["post/1"]],
])("another host's claim %s", async (_name, minutes, delivered) => {
  const { hook, w } = await notifying();
  hook.status = 400;
  await w.run("12:00");
  const claim = { host: "another host", pid: 1, until: Date.now() + minutes * 60_000 };
  w.sql(`UPDATE deliveries SET claim = '${JSON.stringify(claim)}'`, "app.checks.db");
  hook.status = 200;
  await w.run("13:00");
  expect(hook.delivered()).toEqual(delivered);
});
