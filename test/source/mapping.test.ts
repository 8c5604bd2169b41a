import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { acts, published, ran } from "../support/tester";
import { at, expectRefusal, states, targets, workspace } from "../support/workspace";

const UNTYPED = `CREATE TABLE runs (id, phase, status, started_at, comments);
  CREATE TABLE engagements (id, run_id, platform, account, kind, created_at);
  CREATE TABLE posts (id, platform, account, status, published_at)`;

test("one column mixes epoch milliseconds, ISO text and a word", async () => {
  const engagements = [1789747205123, "2026-09-18T16:01:05.123+00:00", "soon"].map((created_at, n) => ({
    id: n + 1,
    created_at,
  }));
  const report = await workspace({ schema: UNTYPED, engagements }).run("17:00", { check: ["pacing"] });
  expect(report.findings).toMatchObject([
    { check: "pacing", detail: { gap_seconds: 60 } },
    { check: "bad-row", target: "engagements.created_at/3" },
  ]);
});

test("a run is one run as an integer, as text and in either spelling, and no other", async () => {
  const pairs = [
    [7n, "7"],
    ["8", 8],
    [1789012345678901234n, "1789012345678901234"],
    ["caf\u00e9", "cafe\u0301"],
    ["09", 9n],
    [1789012345678901235n, 1789012345678901236n],
  ];
  const w = workspace({
    schema: UNTYPED,
    runs: pairs.map(([id]) => ({ id, comments: "1" })),
    engagements: pairs.map(([, run_id], id) => ({ id, run_id, created_at: at("1 09:00") })),
  });
  for (const since of [undefined, "all"]) {
    expect(targets(await w.run("12:00", { check: ["count-mismatch"], since }))).toEqual([
      "run/09",
      "run/1789012345678901235",
    ]);
  }
});

test("missing, repeated and binary ids, NULL times and odd counts are bad rows, not false alarms", async () => {
  const w = workspace({
    schema: UNTYPED,
    runs: [{ id: 1, comments: "many" }],
    engagements: [...acts(["09:00", "09:00"], { id: 4 }), { id: 5, created_at: null }],
    posts: [{ id: null }, { id: Buffer.from("ab") }, { id: 3, status: null }],
  });
  expect(targets(await w.run())).toEqual([
    "runs.comments/1",
    "engagements.id/4",
    "engagements.created_at/5",
    "posts.id/-",
    "posts.status/3",
  ]);
});

test("checks without their data are named as skipped", async () => {
  const w = workspace({
    schema: UNTYPED,
    config: "[source]\nengagements = false",
    posts: [{ id: 1, status: "published", published_at: at("09:00") }],
  });
  const report = await w.run();
  expect(report.skipped.map(({ check }) => check)).toEqual([
    "pacing",
    "count-mismatch",
    "overdue-post",
    "unconfirmed-post",
    "missed-run",
    "duplicate",
    "daily-cap",
    "odd-duration",
    "failed-engagement",
    "retry-loop",
    "off-schedule",
    "broken-caption",
  ]);
  expect(report.skipped).toContainEqual({
    check: "unconfirmed-post",
    reason: "the source has no posts.external_id or posts.error",
  });
  expect(report.findings).toEqual([]);
});

test("a mapping may read the table of its own name, with comments and a semicolon", async () => {
  const config = `[source]\nposts = """-- only ours\nSELECT ID, platform, Status FROM posts WHERE account <> 'a;b' /* ; */; -- done\n"""`;
  expect(targets(await workspace({ config, posts: [{}, { account: "a;b" }] }).run())).toEqual(["post/1"]);
});

test.each([
  ["SELECT id, status FROM posts", /source\.posts lacks the column platform/],
  ["SELECT id, platform AS platfrom, status FROM posts", /`platfrom AS platform`/],
  ["SELECT * FROM tweets", /source\.posts cannot be read: no such table/],
  [
    "SELECT id, platform, json(platform) AS status FROM posts",
    /source\.posts cannot be read: malformed JSON/,
  ],
  ["DELETE FROM posts RETURNING *", /must be one SELECT/],
  ["SELECT * FROM posts; DROP TABLE runs", /must be one SELECT/],
  ["WITH a AS (SELECT 1) UPDATE posts SET status = 'ok' RETURNING *", /must be one SELECT/],
  ["VACUUM INTO 'copy.db'", /must be one SELECT/],
])("the mapping %j is refused and writes nothing", (select, cause) => {
  const w = workspace({ config: `[source]\nposts = "${select}"`, posts: [{}] });
  const before = readFileSync(w.path("app.db"));
  expectRefusal(w.cli([]), cause);
  expect(readFileSync(w.path("app.db")).equals(before)).toBe(true);
  expect(w.files()).toEqual(["app.db", "supervise.toml"]);
});

const custom = (sql) => `[custom.mine]\nsql = "${sql}"\n`;

test("a custom check is a state with one finding per target", async () => {
  const w = workspace({
    config: custom("SELECT platform AS target, caption AS text FROM posts;"),
    posts: ["b", "a", "a"].map((caption) => published("1 09:00", { caption })),
  });
  expect((await w.run()).findings).toMatchObject([
    { check: "mine", target: "instagram", text: "a; b", severity: "warning" },
  ]);
  w.sql("DELETE FROM posts");
  expect((await w.run("17:00")).resolved).toEqual([{ check: "mine", target: "instagram", why: "mended" }]);
});

test.each([
  ["SELECT nope", "no such column"],
  ["SELECT 1 AS target", "lacks the column text"],
  ["SELECT NULL AS target, 1 AS text", "a target is NULL"],
  ["DELETE FROM posts", "one SELECT"],
  [
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i AS target, 1 AS text FROM n",
    "over 200,000 rows",
  ],
])("the custom check %j is a check-error, and the rest are recorded", async (sql, cause) => {
  const w = workspace({ config: custom(sql), posts: [{}] });
  const report = await w.run("12:00", { fail_on: "never" });
  expect(states(report)).toEqual(["new post/1", "new check/mine"]);
  expect(report).toMatchObject({
    exit_status: 2,
    errors: [expect.stringContaining(cause)],
    receipt: { recorded: 3 },
  });
  expect(report.checked).not.toContain("mine");
});

test("a report says what the checks that ran could not see", async () => {
  const w = workspace({
    config: '[source]\nengagements = false\n[checks.daily-cap]\ncaps = { "x.reply" = 1 }',
  });
  const { notes, skipped } = await w.run();
  expect(notes).toEqual([
    "Runs' counts of comments, replies, follows are not compared: engagements.run_id is not mapped.",
  ]);
  expect(skipped.map(({ check }) => check)).toContain("daily-cap");
  w.configure("[source]\nposts = false");
  await expect(w.lint()).rejects.toThrow("nothing can be checked");
});

test("a custom check that yields `at` is an event, and may use labels, :now and the mappings", async () => {
  const sql =
    "SELECT 'a' AS target, ':now' AS text, created_at AS at, account FROM supervise_engagements WHERE datetime(created_at) > datetime(:now, '-4 hours')";
  const w = workspace({
    config: `[source]\nengagements = "SELECT id, platform, kind, created_at, 'Fern' AS account FROM engagements"\n${custom(sql)}`,
    engagements: acts(["07:00", "09:00", "10:00"]),
  });
  expect((await w.run()).findings).toMatchObject(
    Array(2).fill({ target: "a", text: ":now", labels: { account: "fern" } }),
  );
  expect(await w.run("19 12:00")).toMatchObject({ findings: [], resolved: [] });
  expect(w.rows({ check: "mine" })).toHaveLength(2);
});

test("only engagements that went well count towards a run's claims", async () => {
  const w = workspace({
    runs: [{ comments: 1 }],
    engagements: ["ok", "failed", "skipped"].flatMap((status) => acts(["09:00"], { status, run_id: 1 })),
  });
  expect(targets(await w.run("12:00", { check: ["count-mismatch"] }))).toEqual([]);
});

test("more bad rows are news, whatever their ids", async () => {
  const w = workspace({ posts: [{ id: 9, status: "odd" }] });
  await w.run();
  w.insert("posts", [{ id: 1, status: "odd" }]);
  expect(states(await w.run("17:00"))).toEqual(["new posts.status/9"]);
});

test("a row dated after --now does not hide that the source had stopped by then", async () => {
  const w = workspace({ engagements: [{ created_at: "2025-01-01T00:00Z" }, ...acts(["13:00"])] });
  expect(targets(await w.run("12:00", { check: ["gone-quiet"] }))).toEqual(["source"]);
});

test("today's engagements are those from midnight up to now", async () => {
  const w = workspace({ engagements: acts(["17 23:59:59", "00:00", "12:00", "12:00:01"]) });
  expect((await w.run("12:00")).seen.engagements).toBe(2);
});

test("a run that says it ended before it began is judged at its start", async () => {
  const w = workspace({ runs: [ran("09:00", "1 09:00", { comments: 1 })] });
  expect(targets(await w.run("12:00", { check: ["count-mismatch"] }))).toEqual(["run/1"]);
});

test("a run that ends just as the window opens has its rows counted", async () => {
  const w = workspace({
    runs: [1, 2].map((comments) => ran("16 23:00", "17 00:00", { comments })),
    engagements: [1, 2].flatMap((run_id) => acts(["16 23:30"], { run_id })),
  });
  expect(targets(await w.run("12:00", { check: ["count-mismatch"] }))).toEqual(["run/2"]);
});

test("ids in text that a double cannot tell apart stay two ids", async () => {
  const ids = ["9007199254740992", "9007199254740993"];
  const w = workspace({ schema: UNTYPED, posts: ids.map((id) => ({ id })) });
  expect(targets(await w.run())).toEqual(ids.map((id) => `post/${id}`));
});

test("a caption is the same with either line ending, even between digits", async () => {
  const posts = ["\r\n", "\n"].map((end, n) =>
    published(`0${n}:00`, { caption: `Open from 9${end}10 loaves left` }),
  );
  expect(targets(await workspace({ posts }).run("12:00", { check: ["duplicate"] }))).toEqual(["post/2"]);
});
