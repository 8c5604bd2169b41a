import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FOREIGN } from "../support/schemas";
import { expectRefusal, workspace } from "../support/workspace";

const INCOMPLETE = "CREATE TABLE jobs (id, name, startedAt, wentWell)";
const INIT = ["init", "--db", "app.db", "--timezone", "America/New_York"];

test.each([
  ["camelCase", ["pacing engagement/2", "failed-post post/1", "count-mismatch run/1"]],
  ["a table per kind", ["pacing engagement/comment-2"]],
  ["A Drizzle app", ["overdue-post post/b"]],
  ["A Python scheduler", ["failed-post post/2", "unconfirmed-post post/4"]],
])("init alone maps %s, and prints no row", async (name, planted) => {
  const w = workspace({ schema: FOREIGN[name], config: null });
  const before = readFileSync(w.path("app.db"));
  const { status, stdout } = w.cli(INIT);
  expect(status).toBe(0);
  expect(stdout).not.toMatch(/hunter2|private caption/);
  expect((await w.run()).findings.map(({ check, target }) => `${check} ${target}`)).toEqual(planted);
  expect(readFileSync(w.path("app.db")).equals(before)).toBe(true);
});

test("it advises no index that a worked-out status would leave unused", () => {
  const w = workspace({ schema: "CREATE TABLE queue (id, state, due)" });
  const adviceFor = (status) => {
    const posts = `SELECT id, 'x' AS platform, ${status} AS status, due AS scheduled_at FROM queue`;
    w.configure(`[source]\nruns = false\nengagements = false\nposts = "${posts}"`);
    return w.cli(["init", "--show"]).stdout.match(/(?<=CREATE INDEX )\w+/g);
  };
  expect(adviceFor("state")).toEqual(["supervise_queue_state", "supervise_queue_due"]);
  expect(adviceFor("iif(state = 1, 'published', 'failed')")).toBeNull();
});

test("it shows what it understood, and its indexes can be pasted", () => {
  const w = workspace({ schema: FOREIGN.camelCase, config: null });
  const { stdout } = w.cli(INIT);
  for (const fact of [
    "engagements: 2 rows",
    "done 1 (ok)",
    "newest created_at: 2026-09-18 05:01",
    "missed-run: no phases",
  ])
    expect(stdout).toContain(fact);
  expect(readFileSync(w.path("supervise.toml"), "utf8")).toContain('timezone = "America/New_York"');
  w.sql(stdout.match(/CREATE INDEX .*/g).join("\n"));
  expect(w.cli(["init", "--show"])).toMatchObject({
    status: 0,
    stdout: expect.not.stringContaining("CREATE INDEX"),
  });
});

test("it points out unknown statuses and times with no zone", () => {
  const { stdout } = workspace({
    runs: [{ status: "odd", started_at: "2026-09-18 09:00" }],
    config: null,
  }).cli(INIT);
  expect(stdout.replace(/\s+/g, " ")).toMatch(/odd 1 \(unknown\).*source\.statuses\.runs.*carry no zone/);
});

test("an entity that it cannot complete is off, with its candidate in a comment", () => {
  const w = workspace({ schema: `${FOREIGN["a table per kind"]} ${INCOMPLETE}`, config: null });
  expect(w.cli(INIT).stdout).toContain("jobs may hold runs, but has no column for status");
  expect(readFileSync(w.path("supervise.toml"), "utf8")).toMatch(
    /# TODO: jobs may hold runs.*\nruns = false/,
  );
  expect(w.cli(["--dry-run", "--fail-on", "never"])).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  [INCOMPLETE, /jobs may hold runs, but has no column for status/],
  ["CREATE TABLE invoices (id, total)", /could be mapped/],
  [
    "CREATE TABLE follows (id, created_at); INSERT INTO follows VALUES (1, NULL), (1, NULL)",
    /no id that is unique/,
  ],
])("where nothing can be mapped it says why, and leaves no file: %s", (schema, reason) => {
  const w = workspace({ schema, config: null });
  expectRefusal(w.cli(INIT), reason);
  expect(w.files()).toEqual(["app.db"]);
});

test("a new path gets the default tables, and nothing is ever overwritten", () => {
  const w = workspace({ schema: null, config: null });
  expect(w.cli(["init", "app.db"], { env: { TZ: "Asia/Tokyo" } }).stdout).not.toContain("TODO");
  const config = readFileSync(w.path("supervise.toml"), "utf8");
  expect(config).toContain('timezone = "Asia/Tokyo"');
  expectRefusal(w.cli(["init", "other.db"]), /exists and was left as it is/);
  expect([readFileSync(w.path("supervise.toml"), "utf8"), w.files()]).toEqual([
    config,
    ["app.db", "supervise.toml"],
  ]);
  expect(w.json([])).toMatchObject({
    exit_status: 0,
    skipped: [{ check: "missed-run" }, { check: "daily-cap" }],
  });
});

test("it prefers the acting account, joins by a table's whole name, and shows no text that is not a status", () => {
  const w = workspace({
    config: null,
    schema: `CREATE TABLE SocialAccount (id, platform); CREATE TABLE follows (id, socialAccountId, accountId, username, followedAt, deletedAt);
      CREATE TABLE jobs (id, name, result, startedAt); INSERT INTO jobs VALUES (1, 'a', '{"token":"hunter2"}', 0)`,
  });
  expect(w.cli(INIT).stdout).not.toContain("hunter2");
  expect(readFileSync(w.path("supervise.toml"), "utf8")).toMatch(
    /SocialAccount\.platform.*accountId AS account.*deletedAt IS NULL/s,
  );
});
