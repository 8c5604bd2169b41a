import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { ack, checkTrend, listAcks, recordChecks, unack } from "../../src/index";
import { acts, captions } from "../support/tester";
import { at, DAY, states, workspace } from "../support/workspace";

const MENDED = [{ check: "failed-post", target: "post/1", why: "mended" }];
const setStatus = (w, status) => w.sql(`UPDATE posts SET status = '${status}' WHERE id = 1`);

test("a state is new, ongoing, resolved, and new again, and each retry says the same", async () => {
  const w = workspace({ posts: [{}] });
  const twice = async (time, expected) => {
    expect(await w.run(time, { run_id: time })).toMatchObject(expected);
    expect(await w.run(time, { run_id: time })).toMatchObject({ ...expected, receipt: { recorded: 0 } });
  };
  await twice("09:00", {
    findings: [{ state: "new" }],
    last_run: null,
    notes: [expect.stringContaining("ack --all")],
  });
  await twice("10:00", {
    findings: [{ state: "ongoing", first_seen: at("09:00") }],
    last_run: at("09:00"),
    notes: [],
  });
  setStatus(w, "draft");
  await twice("11:00", { findings: [], resolved: MENDED });
  await twice("12:00", { findings: [], resolved: [] });
  setStatus(w, "failed");
  await twice("13:00", { findings: [{ state: "new", first_seen: at("13:00") }] });
});

test("two runs of one day that find the same have two summaries", async () => {
  const w = workspace({ posts: Array(15).fill({}) });
  await w.run("12:00");
  expect((await w.run("17:00")).receipt).toMatchObject({ recorded: 1, replayed: 15 });
  expect(w.rows({ summaries: true })).toMatchObject([
    { score: 15 },
    { score: 15, detail: { "failed-post": 15, pacing: 0 } },
  ]);
});

test("three phases that lint on one day get three summaries", async () => {
  const w = workspace({ posts: captions(["A. Thoughts?", "B. Thoughts?", "C. Thoughts?"]) });
  for (const time of ["09:00", "11:15", "18:30"]) await w.lint(time);
  expect(w.rows({ suite: "lint-series" }).map(({ score }) => score)).toEqual([1, 1, 1, null]);
});

test("an overdue post has the same key twenty minutes later", async () => {
  const w = workspace({ posts: [{ status: "scheduled", scheduled_at: at("09:00") }] });
  const { key } = (await w.run("12:00")).findings[0];
  expect((await w.run("12:20")).receipt.rows).toEqual([{ key, outcome: "replayed" }]);
});

test("a retry that finds more is a further attempt of one run", async () => {
  const w = workspace({ posts: [{}] });
  await w.run("17:00", { run_id: "five" });
  w.insert("posts", [{}]);
  const key = "supervise:(all):2026-09-18:five#2";
  const second = await w.run("17:05", { run_id: "five" });
  expect(second).toMatchObject({ receipt: { recorded: 2, summary: { key, score: 2 } } });
  expect(second.notes.join()).toContain("attempt #2");
  expect((await w.run("17:06", { run_id: "five" })).receipt.summary).toEqual({
    key,
    score: 2,
    outcome: "replayed",
  });
  expect(
    checkTrend({ now: DAY }, w.where).checks.find(({ check }) => check === "failed-post").current,
  ).toEqual({ findings: 2, new: 2, runs: 1, judged: 0 });
});

test("nothing is resolved by a narrowed, skipped, earlier, dry or outside run", async () => {
  const w = workspace({ posts: [{}] });
  await w.run("12:00");
  setStatus(w, "draft");
  const before = readFileSync(w.path("app.checks.db"));
  expect(await w.run("13:00", { dry_run: true })).toMatchObject({ resolved: MENDED, receipt: null });
  expect(readFileSync(w.path("app.checks.db")).equals(before)).toBe(true);
  expect((await w.run("13:00", { check: ["pacing"] })).resolved).toEqual([]);
  expect((await w.run("11:00")).resolved).toEqual([]);
  recordChecks({ suite: "supervise", run_id: "x", day: "2099-01-01", findings: [] }, w.where);
  w.configure("[source]\nposts = false");
  expect((await w.run("14:00")).resolved).toEqual([]);
  w.configure("");
  expect((await w.run("15:00")).resolved).toContainEqual(MENDED[0]);
});

test("a broken check resolves nothing, and its own error is resolved when it runs again", async () => {
  const custom = (from) => `[custom.mine]\nsql = "SELECT 'a' AS target, 'b' AS text FROM ${from}"`;
  const w = workspace({ config: custom("(SELECT 1)") });
  await w.run("09:00");
  w.configure(custom("nowhere"));
  expect((await w.run("10:00")).resolved).toEqual([]);
  w.configure(custom("(SELECT 1)"));
  expect(await w.run("11:00")).toMatchObject({
    findings: [{ state: "ongoing" }],
    resolved: [{ check: "check-error", target: "check/mine" }],
  });
});

test("bad rows are reported at every run and just pass, and one more is news", async () => {
  const w = workspace({ engagements: [{ created_at: "soon" }] });
  await w.run();
  expect(states(await w.run("19 12:00"))).toEqual(["ongoing engagements.created_at/1"]);
  w.insert("engagements", [{ created_at: "later" }]);
  const report = await w.run("19 17:00");
  expect([states(report), report.resolved]).toEqual([["new engagements.created_at/2"], []]);
});

test("an ack keeps a finding recorded but out of the exit status, until it expires", async () => {
  const w = workspace({ posts: [{}] });
  await w.run();
  ack({ target: "post/1", for: "2d", reason: "known", now: at("12:00") }, w.where);
  expect(listAcks({ now: at("13:00") }, w.where)).toMatchObject([
    { target: "post/1", reason: "known", until: at("20 12:00") },
  ]);
  expect(await w.run("19 12:00")).toMatchObject({
    exit_status: 0,
    findings: [{ acked: true }],
    receipt: { summary: { score: 1 } },
  });
  expect(await w.run("20 12:00")).toMatchObject({ exit_status: 1, findings: [{ acked: false }] });
});

test("an ack ends with unack or with the finding, and --all covers only what is open then", async () => {
  const w = workspace({ posts: [{}, {}], engagements: acts(["09:00", "09:01"]) });
  await w.run("10:00");
  expect(ack({ all: true, check: "pacing" }, w.where)).toHaveLength(1);
  expect(ack({ all: true, for: "forever" }, w.where)).toMatchObject(Array(3).fill({ until: null }));
  unack({ target: "post/2" }, w.where);
  setStatus(w, "draft");
  await w.run("11:00");
  expect(() => ack({ target: "post/1" }, w.where)).toThrow(/"post\/1" matches no open finding/);
  setStatus(w, "failed");
  w.insert("posts", [{}]);
  expect((await w.run()).findings.map(({ acked }) => acked)).toEqual([true, false, false, false]);
});

test("a row that turns unreadable is not taken for mended", async () => {
  const w = workspace({ posts: [{}, { status: "scheduled", scheduled_at: at("09:00") }] });
  await w.run();
  setStatus(w, "failed_for_good");
  w.sql("UPDATE posts SET scheduled_at = 'soon' WHERE id = 2");
  expect(await w.run("13:00")).toMatchObject({ resolved: [], errors: [] });
  w.sql("DELETE FROM posts");
  expect((await w.run("14:00")).resolved).toHaveLength(2);
});

test("a check's error ends when the check is removed, but not when a run leaves it out", async () => {
  const w = workspace({ config: '[custom.mine]\nsql = "SELECT nope"' });
  await w.run();
  expect((await w.run("13:00", { check: ["pacing"] })).resolved).toEqual([]);
  w.configure("");
  expect((await w.run("14:00")).resolved).toEqual([
    { check: "check-error", target: "check/mine", why: "unchecked" },
  ]);
});

test("a bad row that returns after a week's absence is new, and one that outlasts an outage is not", async () => {
  const w = workspace({ posts: [{ status: "odd" }] });
  const due = async (time) => states(await w.run(time, { only_new: true }));
  expect([await due("1 12:00"), await due("12 12:00")]).toEqual([["new posts.status/1"], []]);
  setStatus(w, "draft");
  await due("13 12:00");
  setStatus(w, "odd");
  expect(await due("25 12:00")).toEqual(["new posts.status/1"]);
});

test("one bad row fewer is not news", async () => {
  const w = workspace({ posts: [{ status: "odd" }, { status: "odd" }] });
  await w.run();
  setStatus(w, "draft");
  expect(states(await w.run("13:00"))).toEqual(["ongoing posts.status/2"]);
});

test("an outside finding that every fortnightly run reports keeps its ack", () => {
  const w = workspace();
  const findings = [{ target: "t", text: "dead" }];
  const record = (now) => {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(now) });
    recordChecks({ suite: "links", run_id: now, day: now.slice(0, 10), findings }, w.where);
  };
  onTestFinished(() => void vi.useRealTimers());
  record(at("1 12:00"));
  ack({ target: "t", for: "forever" }, w.where);
  record(at("15 12:00"));
  expect(listAcks({}, w.where)).toMatchObject([{ target: "t" }]);
});
