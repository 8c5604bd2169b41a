import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ack, checkTrend, listAcks, recordChecks, show, status, unack } from "../../src/index";
import { at, DAY, expectRefusal, targets, workspace } from "../support/workspace";

const failed = (id, account, error = "the token has expired") => ({
  id,
  account,
  error,
  scheduled_at: at("08:00"),
});
const hasty = (id, account, time) => [
  { id, account, created_at: at(`${time}:00`) },
  { id: id + 1, account, created_at: at(`${time}:30`) },
];

async function agency(options) {
  const w = workspace({
    posts: [failed(1, "Café"), failed(2, "globex", "globex is suspended"), failed(3, "Café")],
    engagements: hasty(1, "globex", "09:00"),
    ...options,
  });
  await w.run();
  return { ...w, status: (query, time = "12:30") => status({ now: at(time), ...query }, w.where) };
}

test("status holds the open states and a week's events, with no source at all", async () => {
  const w = await agency();
  w.sql("DROP TABLE posts");
  expect(w.status()).toMatchObject({
    suites: [{ suite: "supervise", last_run: at("12:00") }],
    exit_status: 1,
  });
  expect(targets(w.status()).sort()).toEqual(["engagement/2", "post/1", "post/2", "post/3"]);
  expect(targets(w.status({}, "26 12:00")).sort()).toEqual(["post/1", "post/2", "post/3"]);
  expect(w.status({ fail_on: "never" }).exit_status).toBe(0);
});

test("status says first that a suite has stopped running", async () => {
  const w = await agency();
  expect(w.cli(["status", "--now", at("20 12:00")]).stdout).toMatch(/^supervise has not run for over a day/);
  expect(w.cli(["status", "--now", at("19 11:00")]).stdout).not.toContain("has not run");
});

test("a label narrows each question in any spelling, and an unknown one offers the likely one", async () => {
  const w = await agency();
  const account = "CAFE\u0301";
  expect(targets(w.status({ account }))).toEqual(["post/1", "post/3"]);
  expect(w.rows({ account }).map(({ target }) => target)).toEqual(["post/3", "post/1"]);
  const { checks } = checkTrend({ account, now: DAY }, w.where);
  expect(checks.find(({ check }) => check === "failed-post").current).toMatchObject({
    findings: 2,
    judged: 2,
  });
  for (const command of [["status"], ["trend"], ["list-checks"], ["ack", "--all"], ["unack", "--all"]])
    expectRefusal(w.cli([...command, "--account", "globx"]), /--account "globx" .* did you mean "globex"/);
  expectRefusal(w.cli(["status", "--suite", "supervize"]), /did you mean "supervise"/);
});

test("a filtered page holds nothing of another account", async () => {
  const config = `[custom.globex-quota]\nsql = "SELECT 'quota' AS target, 'over' AS text, 'globex' AS account"`;
  const w = await agency({ config });
  recordChecks({ suite: "globex-links", run_id: "r", day: DAY, findings: [] }, w.where);
  for (const command of ["status", "trend"]) {
    const page = (...filter) => w.cli([command, "--format", "html", "--now", DAY, ...filter]).stdout;
    expect(page()).toMatch(/globex-quota.*globex-links/s);
    expect(page("--account", "café")).toContain("post/3");
    expect(page("--account", "café")).not.toMatch(/globex|post\/2|engagement\/2/);
  }
});

test("Prometheus gets a count for each set of labels, escaped, without the acknowledged", async () => {
  const w = await agency({
    posts: [failed(1, 'a"b\\c'), failed(2, 'a"b\\c'), failed(3, "quiet")],
    engagements: [],
  });
  ack({ target: "post/3" }, w.where);
  const { stdout } = w.cli(["status", "--format", "prometheus"]);
  expect(stdout.split("\n").filter((line) => line.startsWith("supervise"))).toEqual([
    'supervise_open_findings{suite="supervise",check="failed-post",severity="error",platform="instagram",account="a\\"b\\\\c",phase=""} 2',
    `supervise_last_run_timestamp_seconds{suite="supervise"} ${Date.parse(at("12:00")) / 1000}`,
  ]);
});

test("show tells each change and delivery in order, then the row", async () => {
  const w = await agency({ config: '[notify]\ncommand = ["cat"]' });
  w.sql("UPDATE posts SET error = 'no cover; token=abcdef0123456789abcdef' WHERE id = 1");
  await w.run("13:00");
  ack({ target: "post/1", reason: "on it", now: at("13:30") }, w.where);
  w.sql(`UPDATE posts SET status = 'cancelled' WHERE id = 1`);
  await w.run("14:00");
  const story = await show({ target: "post/1" }, w.where);
  expect(story.history.map(({ change }) => change).join(" ")).toBe(
    "opened delivered changed delivered acknowledged resolved delivered",
  );
  expect(story.row).toMatchObject({ id: 1, status: "cancelled", account: "Café", scheduled_at: at("08:00") });
  expect(JSON.stringify(story)).not.toContain("abcdef0123");
});

test("show gives the other row, a row with no finding, and a story without its source", async () => {
  const w = await agency();
  const story = (target) => show({ target }, w.where);
  expect((await story("engagement/2")).other).toMatchObject({ target: "engagement/1", row: { id: 1 } });
  expect(await story("engagement/1")).toMatchObject({ history: [], row: { id: 1 } });
  expectRefusal(w.cli(["show", "posts/3"]), /did you mean "post\/3"/);
  expectRefusal(w.cli(["show", "post/33"]), /no row; take one from/);
  expectRefusal(w.cli(["show", "post/12345"]), /names no finding and no row/);
  w.write("app.db", "not a database");
  expect(await story("post/1")).toMatchObject({
    history: [{ change: "opened" }],
    row: null,
    notes: [expect.stringContaining("not shown")],
  });
});

test("a standing ack covers later findings of its scope until it ends, and they are still recorded", async () => {
  const w = await agency();
  ack({ all: true, future: true, account: "GLOBEX", for: "1d", now: at("12:30") }, w.where);
  w.insert("posts", [failed(4, "globex"), failed(5, "Café")]);
  w.insert("engagements", hasty(3, "globex", "13:00"));
  const open = async (time) =>
    (await w.run(time, { check: ["pacing", "failed-post"] })).findings
      .filter(({ acked }) => !acked)
      .map(({ target }) => target);
  expect(await open("17:00")).toEqual(["post/1", "post/3", "post/5"]);
  expect(w.rows({ target: "engagement/4" })).toHaveLength(1);
  expect(listAcks({ now: at("17:00") }, w.where)[0]).toMatchObject({
    target: "(future)",
    standing: { labels: { account: "globex" } },
  });
  expect(await open("19 17:00")).toEqual(["post/1", "post/2", "post/3", "post/4", "post/5"]);
  expect(w.status({}, "19 17:00").findings.find(({ target }) => target === "engagement/4").acked).toBe(true);
});

test("unack ends a standing ack, and one with no filter or a misspelt check is refused", async () => {
  const w = await agency();
  ack({ all: true, future: true, check: "failed-post" }, w.where);
  unack({ all: true, check: "failed-post" }, w.where);
  expectRefusal(w.cli(["ack", "--all", "--future"]), /--future needs --all and a filter/);
  expectRefusal(w.cli(["ack", "--all", "--future", "--check", "pacng"]), /did you mean "pacing"/);
  expect(listAcks({}, w.where)).toEqual([]);
  expect(w.cli(["ack", "--check", "pacing"]).stderr).toContain("--future");
});

test("the trend tells more work from a higher rate, and marks changed settings", async () => {
  const w = workspace();
  const work = (day, pairs, sound) =>
    w.insert("engagements", [
      ...Array.from({ length: pairs }, (_, n) => hasty(day * 1000 + 2 * n, `a${n}`, `${day} 09:00`)).flat(),
      ...Array.from({ length: sound }, (_, n) => ({
        id: day * 1000 + 500 + n,
        account: `b${n}`,
        created_at: at(`${day} 09:00`),
      })),
    ]);
  const line = (day) =>
    w.cli(["trend", "--days", "1", "--now", `2026-09-${day}`]).stdout.match(/^pacing.*/m)[0];
  for (const [day, pairs, sound] of [
    [16, 2, 16],
    [17, 20, 160],
    [18, 50, 100],
  ]) {
    work(day, pairs, sound);
    await w.run(`${day} 12:00`);
  }
  expect(line(17)).toContain("18 more; rate 10%→10%, no clear move");
  expect(line(18)).toContain("30 more; rate 10%→25%, rose");
  w.sql("DELETE FROM engagements WHERE id % 1000 >= 500");
  w.configure('[checks.pacing]\nfloor = "10s"');
  await w.run("17:00");
  expect(line(18)).toContain("10%→25%, rose; settings changed 2026-09-18");
});

test("a run notes a receiver's match that is likely a slip", async () => {
  const w = await agency({
    config: '[[notify.to]]\nname = "g"\ncommand = ["cat"]\nmatch = { account = ["globx", "café"] }',
  });
  expect((await w.run("17:00")).notes.join()).toMatch(
    /^The receiver g .* "globx".* did you mean "globex"\?$/,
  );
});

test("show masks a row's error as a finding does, and keeps the row's own id", async () => {
  const id = "3f2b8c1e-9a4d-4e7b-b6f0-5c8d2a1e7f93";
  const w = workspace({ posts: [{ external_id: id, error: `Q7zx9Lm2Vb8Nc4Rt6Yp1Kd3H may not edit ${id}` }] });
  expect(await show({ target: "post/1" }, w.where)).toMatchObject({
    row: { external_id: id, error: `[masked] may not edit ${id}` },
    notes: [expect.stringContaining("There is no ledger")],
  });
});

test("show ends the story of a reused id's old row before it begins the new one's", async () => {
  const w = await agency({ config: '[[notify.to]]\nname = "me"\ncommand = ["cat"]' });
  w.sql("UPDATE posts SET account = 'globex' WHERE id = 1");
  await w.run("13:00");
  const { history } = await show({ target: "post/1" }, w.where);
  expect(history.slice(1, 4)).toMatchObject([
    { change: "delivered", text: "me" },
    { change: "resolved", text: "gone" },
    { change: "opened" },
  ]);
});

test("of two standing acks the longer holds, and the story tells of it", async () => {
  const w = await agency();
  const standing = { all: true, future: true, now: at("12:30") };
  ack({ ...standing, account: "globex", for: "1d" }, w.where);
  ack({ ...standing, platform: "instagram", for: "9d", reason: "outage" }, w.where);
  w.insert("posts", [failed(4, "globex")]);
  await w.run("13:00");
  expect((await w.run("21 12:00")).findings).toContainEqual(
    expect.objectContaining({ target: "post/4", acked: true }),
  );
  expect((await show({ target: "post/4" }, w.where)).history).toMatchObject([
    { change: "opened" },
    { change: "acknowledged", text: "outage" },
  ]);
});

test("a label that is masked still narrows, matches and keeps its finding through a retry", async () => {
  const account = "https://m.example/?token=abc123";
  const w = await agency({
    posts: [failed(1, account)],
    config: `[[notify.to]]\nname = "m"\ncommand = ["tee", "mail"]\nmatch = { account = ["${account}"] }`,
  });
  expect(targets(w.status({ account }))).toEqual(["post/1"]);
  expect(w.cli(["status", "--format", "html", "--account", account]).stdout).not.toContain("abc123");
  expect(readFileSync(w.path("mail"), "utf8")).toContain("post/1");
  w.sql("UPDATE posts SET status = 'publishing'");
  expect((await w.run("12:05")).resolved).toEqual([]);
});

test("a status as of an earlier time leaves out the events that came after it", async () => {
  const w = await agency();
  expect(targets(w.status({}, "08:30"))).toEqual(["post/1", "post/2", "post/3"]);
});

test("an ack of a misspelt target or check offers the likely one, but never another row", async () => {
  const w = await agency();
  expect(() => ack({ target: "posts/2" }, w.where)).toThrow('did you mean "post/2"?');
  expect(() => ack({ all: true, check: "failed-posts" }, w.where)).toThrow('did you mean "failed-post"?');
  expect(() => ack({ target: "post/22" }, w.where)).toThrow("take it from");
});

test("an unknown account's error does not list hundreds", async () => {
  const w = await agency({ posts: Array.from({ length: 200 }, (_, n) => failed(n + 1, `client-${n}`)) });
  expect(() => w.status({ account: "zenith" })).toThrow(/use one of: (client-\d+, ){30}…$/);
});

test("the trend of a suite that has never run is no data in every format", async () => {
  const w = await agency();
  const trend = (format) => w.cli(["trend", "--suite", "links", "--format", format]);
  expect(trend("text")).toMatchObject({ status: 0, stdout: expect.stringContaining("no data") });
  expect(trend("html")).toMatchObject({ status: 0, stdout: expect.stringContaining("No data") });
  expect(trend("html").stdout).not.toContain("post/1");
  expectRefusal(w.cli(["status", "--suite", "links", "--format", "html"]), /has never run/);
});
