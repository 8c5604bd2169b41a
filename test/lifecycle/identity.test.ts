import { expect, test } from "vitest";
import { ack, checkTrend, recordChecks } from "../../src/index";
import { causeOf } from "../../src/model/cause";
import { receiver } from "../support/receiver";
import { acts, ran } from "../support/tester";
import { at, DAY, states, targets, workspace } from "../support/workspace";

const trendOf = (w, name) => checkTrend({ now: DAY }, w.where).checks.find(({ check }) => check === name);

test("a run that fails under an id that has failed before is another event", async () => {
  const w = workspace({ runs: [ran("1 09:00", null, { status: "failed" })] });
  await w.run("1 12:00");
  ack({ target: "run/1", now: at("1 12:00") }, w.where);
  for (const time of ["09:00", "10:00"]) {
    w.sql(`UPDATE runs SET started_at = '${at(time)}'`);
    expect(await w.run(time)).toMatchObject({ findings: [{ state: "new", acked: false }], exit_status: 1 });
  }
  expect(trendOf(w, "failed-run").current.findings).toBe(2);
});

test("a post that takes a deleted one's id inherits neither its ack nor its delivery", async () => {
  const w = workspace({ posts: [{ id: 1 }] });
  await w.run("12:00", { only_new: true });
  ack({ target: "post/1", now: at("12:00") }, w.where);
  w.sql("UPDATE posts SET account = 'other'");
  const report = await w.run("17:00", { only_new: true });
  expect(report.findings).toMatchObject([
    { state: "new", acked: false, labels: { platform: "instagram", account: "other" } },
  ]);
  expect(await w.run("18:00")).toMatchObject({ findings: [{ state: "ongoing" }], resolved: [] });
  expect(new Set(w.rows({ target: "post/1" }).map((row) => row.finding_id)).size).toBe(2);
});

test("a cause that a state has not had is new and ends its ack, and it is still one finding", async () => {
  const hook = await receiver();
  const w = workspace({ config: hook.config, posts: [{ error: "no cover" }] });
  await w.run("09:00");
  ack({ target: "post/1", now: at("09:00") }, w.where);
  const seen = [];
  for (const [time, error] of [
    ["10:00", "account suspended"],
    ["11:00", "no cover"],
    ["12:00", "account suspended"],
  ]) {
    w.sql(`UPDATE posts SET error = '${error}'`);
    seen.push(...(await w.run(time)).findings.map(({ state, acked }) => [state, acked]));
  }
  expect(seen).toEqual([
    ["new", false],
    ["ongoing", false],
    ["ongoing", false],
  ]);
  expect(hook.accepted.flatMap(({ findings }) => findings.map(({ cause }) => cause))).toEqual([
    "failed-post: post failed: no cover",
    "failed-post: post failed: account suspended",
  ]);
  expect(trendOf(w, "failed-post").current).toMatchObject({ findings: 1, new: 1 });
});

test.each([
  ["published", null],
  ["cancelled", null],
  ["scheduled", at("23:00")],
])("a post that is being retried is one problem, until it is %s", async (ending, putOff) => {
  const hook = await receiver();
  const w = workspace({ config: hook.config, posts: [{ scheduled_at: at("05:00"), external_id: "1" }] });
  for (const [hour, status] of ["failed", "publishing", "failed", "scheduled", "failed"].entries()) {
    w.sql(`UPDATE posts SET status = '${status}'`);
    const report = await w.run(`1${hour}:00`);
    if (hour === 0) ack({ target: "post/1", now: at("10:00") }, w.where);
    else expect(report).toMatchObject({ findings: [{ acked: status === "failed" }], resolved: [] });
  }
  expect(hook.attempts).toHaveLength(2);
  w.sql(`UPDATE posts SET status = '${ending}', scheduled_at = '${putOff ?? at("05:00")}'`);
  expect((await w.run("15:00")).resolved.map(({ why }) => why)).toEqual(["mended", "mended"]);
});

test("each resolution says why, however old its row", async () => {
  const w = workspace({ posts: [{}, {}], runs: [ran("1 09:00", null, { status: "running" })] });
  await w.run("09:00");
  w.sql(
    "DELETE FROM posts WHERE id = 1; UPDATE posts SET status = 'published', published_at = '2020-01-01 00:00'",
  );
  w.configure("[checks.stuck-run]\nenabled = false");
  expect((await w.run()).resolved.map(({ target, why }) => `${target} ${why}`)).toEqual([
    "post/1 gone",
    "post/2 mended",
    "run/1 unchecked",
  ]);
});

test("pruning raises nothing about a run that had passed, but a row too many does", async () => {
  const w = workspace({
    runs: [ran("14 09:00", null, { comments: 1 })],
    engagements: acts(["14 09:00"], { run_id: 1 }),
  });
  await w.run("14 12:00");
  w.sql("DELETE FROM engagements");
  expect(targets(await w.run())).toEqual([]);
  w.insert("engagements", acts(["14 09:00", "14 09:10"], { run_id: 1 }));
  expect(targets(await w.run("17:00"))).toEqual(["run/1"]);
});

test("a dry run says what the real one then does, of a bad row from eleven days ago too", async () => {
  const w = workspace({ posts: [{ status: "odd" }] });
  await w.run("7 12:00");
  const dry = await w.run("12:00", { only_new: true, dry_run: true });
  expect(states(dry)).toEqual(["ongoing posts.status/1"]);
  expect((await w.run("12:00", { only_new: true })).findings).toEqual(dry.findings);
});

test("an outside caller's labels are stored, and tell its findings apart", () => {
  const w = workspace();
  const findings = ["a", "b"].map((account) => ({
    target: "t",
    text: "dead after 3 tries",
    labels: { account },
  }));
  recordChecks({ suite: "links", run_id: "r", day: DAY, findings }, w.where);
  expect(w.rows({ target: "t" })).toMatchObject(
    ["b", "a"].map((account) => ({ labels: { account }, cause: "links: dead after # tries" })),
  );
  expect(trendOf(w, "links").current.findings).toBe(2);
});

const cause = (text) => causeOf("c", `x/acme: ${text}`, { platform: "x", account: "acme" });

test.each([
  ["timed out after 300 ms", "timed out after 30000 ms"],
  ['400: {"trace":"00000000"}', '400: {"trace":"deadbeef"}'],
  ["expired on Friday, 18-Sep-26 10:00:00 PDT", "expired on Monday, 05-Oct-26 08:30:00 PDT"],
  ["try again at 3:00 PM", "try again at 9:15 a.m."],
  ["retry in 1 minute", "retry in 15 minutes"],
  ["cannot read /media/fern.jpg", "cannot read /media/moss.png"],
  ["@fern blocked acme, fbtrace_id: AbCdEf", "@moss blocked acme, fbtrace_id: Zz9"],
  ["GET https://x.example/users/fern failed", "GET https://x.example/users/moss failed"],
])("%j and %j are one cause", (a, b) => expect(cause(a)).toBe(cause(b)));

test.each([
  ["no cover", "account suspended"],
  ["Request failed with status code 401", "Request failed with status code 500"],
  ["post failed: 401", "post failed: 429"],
  ["(#190) error", "(#368) error"],
  ['{"code":190}', '{"code":368}'],
  [`${"x ".repeat(200)}first`, `${"x ".repeat(200)}second`],
])("%j and %j are two causes", (a, b) => expect(cause(a)).not.toBe(cause(b)));

test("a failed post that is queued again for this very moment is not yet mended", async () => {
  const w = workspace({ posts: [{}] });
  await w.run("11:00");
  w.sql(`UPDATE posts SET status = 'scheduled', scheduled_at = '${at("12:00")}'`);
  expect(await w.run("12:00")).toMatchObject({ resolved: [], errors: [] });
});

test("an event stored without its time is known again, even if it was found the moment it happened", async () => {
  const w = workspace({ runs: [ran("09:00", null, { status: "failed" })] });
  expect(states(await w.run("09:00"))).toEqual(["new run/1"]);
  // As after a migration.
  w.sql("UPDATE findings SET happened_at = NULL", "app.checks.db");
  expect(states(await w.run("10:00"))).toEqual(["ongoing run/1"]);
});

test("a post whose id is masked is followed through a retry to its end", async () => {
  const id = "sk-7Zk9Lm2Vb8Nc4Rt6Yp1KdQ3";
  const w = workspace({ schema: "CREATE TABLE posts (id, platform, account, status)", posts: [{ id }] });
  w.configure("[source]\nruns = false\nengagements = false");
  expect(targets(await w.run("09:00"))).toEqual([expect.stringMatching(/^post\/\[masked:/)]);
  w.sql("UPDATE posts SET status = 'publishing'");
  expect((await w.run("10:00")).resolved).toEqual([]);
  w.sql("UPDATE posts SET status = 'published'");
  expect((await w.run("11:00")).resolved).toMatchObject([{ why: "mended" }]);
});

test("what checks remember holds no id that looks like a secret", async () => {
  const id = "sk-7Zk9Lm2Vb8Nc4Rt6Yp1KdQ3";
  const w = workspace({
    schema: `CREATE TABLE runs (id, phase, status, started_at, posts);
      CREATE TABLE posts (id, run_id, platform, account, status, scheduled_at)`,
    config: "[source]\nengagements = false",
    runs: [{ id, posts: 0 }],
    posts: [{ id, status: "publishing" }],
  });
  await w.run("10:00");
  expect((await w.run("11:00")).findings).toMatchObject([{ check: "overdue-post" }]);
  expect(JSON.stringify(w.ledger("SELECT memory FROM suite_checks"))).not.toContain(id);
});
