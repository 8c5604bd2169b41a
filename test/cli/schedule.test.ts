import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { expectRefusal, workspace } from "../support/workspace";

const awkward = () => workspace({ name: `it's 100% "$HOME" \\% & <b>`, posts: [{}] });
const UTC_HOST = { env: { TZ: "UTC" } };

test("the cron line runs in a bare environment, through cron or pasted, from an awkward folder", () => {
  const w = awkward();
  const { stdout } = w.cli(
    ["schedule", "cron", "--fail-on", "never", "--check", "failed-post,pacing", "--ledger", "l 1.db"],
    UTC_HOST,
  );
  const [, command] = /^0 12,17 \* \* \* (.*)$/m.exec(stdout);
  // cron ends the command at a bare %, and unescapes \% and \\.
  const throughCron = /^(?:\\.|[^%])*/.exec(command)[0].replace(/\\([%\\])/g, "$1");
  for (const line of [throughCron, command]) {
    expect(spawnSync("env", ["-i", "/bin/sh", "-c", line], { cwd: "/", encoding: "utf8" })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("post/1"),
    });
  }
  expect(w.files()).toEqual(["app.db", "l 1.db", "supervise.toml"]);
});

test("systemd's and launchd's entries escape the same folder in their own ways", () => {
  const w = awkward();
  const units = w.cli(["schedule", "systemd", "--only-new"], UTC_HOST).stdout;
  expect(units).toContain(String.raw`it's 100%% \"$$HOME\" \\%% & <b>`);
  expect(units).toMatch(
    /--only-new --fail-on never\n\n.*OnCalendar=\*-\*-\* 12,17:00:00 UTC\nPersistent=true/s,
  );
  expect(w.cli(["schedule", "launchd"], UTC_HOST).stdout).toContain(
    "it&apos;s 100% &quot;$HOME&quot; \\% &amp; &lt;b&gt;",
  );
});

test.each([
  ["Asia/Kolkata", "Asia/Kolkata"],
  ["Europe/Kyiv", "Europe/Kyiv"],
  ["asia/kolkata", "Asia/Kolkata"],
])("a timer for %s names %s, however the zone was given", (given, named) => {
  const w = workspace({ config: null });
  const args = ["schedule", "systemd", "--db", "app.db"];
  expect(w.cli([...args, "--timezone", given]).stdout).toContain(`:00 ${named}\n`);
  expect(w.cli(args, { env: { TZ: named } }).stdout).toContain(`:00 ${named}\n`);
});

test("it says when the scheduler's zone differs, and never prints the webhook", () => {
  const { stdout, stderr } = workspace({ timezone: "America/New_York" }).cli(["schedule", "cron"], {
    env: { TZ: "UTC", SUPERVISE_WEBHOOK: "https://hooks.example/s3cret" },
  });
  expect(stderr).toMatch(/UTC.*differs.*America\/New_York/);
  expect(stdout + stderr).not.toContain("s3cret");
});

test("it refuses an entry that would be wrong twice a day", () => {
  const w = workspace();
  expectRefusal(
    w.cli(["schedule", "cron", "--run-id", "daily"]),
    /--run-id would be the same at noon and at five/,
  );
  expectRefusal(w.cli(["schedule", "cron", "--db", "typo.db"]), /no database/);
  expectRefusal(w.cli(["schedule", "crontab"]), /not a scheduler/);
});

test("a zone that only this shell's TZ gives is spelled out", () => {
  const { stdout, stderr } = workspace({ config: null }).cli(["schedule", "cron", "--db", "app.db"], {
    env: { TZ: "Pacific/Chatham" },
  });
  expect([stdout, stderr]).toEqual([
    expect.stringContaining("--timezone Pacific/Chatham"),
    expect.stringContaining("not the machine's own"),
  ]);
});
