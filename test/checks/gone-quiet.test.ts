import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { actsAt, history, runsAt, saying, testCheck } from "../support/tester";
import { at, states, workspace } from "../support/workspace";

const dailyUntil = (last) => history((day) => (day <= last ? [9] : []));
const weekdays = history((day) => (day % 7 < 5 ? [9] : []));
const postsAt = (times) => times.map((published_at) => ({ status: "published", published_at }));

testCheck("gone-quiet", {
  passes: {
    "a run that is a few hours late": { runs: runsAt(dailyUntil(38)), now: at("17:00") },
    "a weekend": { runs: runsAt(weekdays), now: at("21 08:00") },
    "the days between a weekly phase's runs": {
      runs: runsAt(history((day) => (day % 7 ? [] : [9]))),
      now: at("21 12:00"),
    },
    "the first weekend of a new phase": { runs: runsAt(weekdays.slice(-5)), now: at("21 08:00") },
    "the ninth day of a phase that runs every ten": {
      runs: runsAt(history((day) => (day % 10 ? [] : [1]))),
    },
    "runs that fail": {
      runs: [...runsAt(dailyUntil(30)), ...runsAt(dailyUntil(39).slice(31), { status: "failed" })],
    },
    "a phase that was retired before the first run": {
      runs: [...runsAt(dailyUntil(10), { phase: "old" }), ...runsAt(dailyUntil(39))],
    },
    "posts that are queued ahead": {
      posts: [...postsAt(dailyUntil(33)), { status: "scheduled", scheduled_at: at("25 09:00") }],
    },
    "a queued post that is due at this moment": {
      posts: [...postsAt(dailyUntil(33)), { status: "scheduled", scheduled_at: at("11:59") }],
    },
    "a pause that the listed schedule explains": {
      settings: '[checks.missed-run]\nphases = { publish = "0 9 1-14 * *" }',
      runs: runsAt(dailyUntil(35)),
    },
    "an idle day of a lane that has had such days": {
      engagements: actsAt(history((day) => ([12, 18, 27, 38, 39].includes(day) ? [] : [15]))),
    },
    "an empty source": {},
  },
  finds: {
    "a daily phase, the day after its run never came": {
      runs: runsAt(dailyUntil(37), { account: "a/b" }),
      now: at("08:00"),
      want: [
        {
          target: "phase/publish/a%2Fb",
          text: "publish/a/b: no run since 2026-09-16 09:00; usually 1 a day, with pauses of up to 1d",
        },
      ],
    },
    "a weekday phase that misses its Monday": {
      runs: runsAt(weekdays),
      now: at("22 08:00"),
      want: ["phase/publish"],
    },
    "a weekly phase that misses its day": {
      runs: runsAt(history((day) => (day % 7 ? [] : [9]))),
      now: at("22 12:00"),
      want: [{ text: saying("one every 7d") }],
    },
    "a phase that has missed a listed slot": {
      settings: '[checks.missed-run]\nphases = { publish = "0 9 1-15 * *" }',
      runs: runsAt(dailyUntil(35)),
      want: ["phase/publish"],
    },
    "a phase whose every run is skipped": {
      runs: [...runsAt(dailyUntil(31)), ...runsAt(dailyUntil(39).slice(32), { status: "skipped" })],
      want: ["phase/publish"],
    },
    "runs that go on and do nothing": {
      runs: runsAt(dailyUntil(39)),
      engagements: [...actsAt(dailyUntil(34)), ...actsAt(dailyUntil(34), { kind: "follow", account: null })],
      want: ["lane/linkedin/-/follow", "lane/linkedin/acme/comment"],
    },
    "engagements that only fail": {
      engagements: [...actsAt(dailyUntil(34)), ...actsAt(dailyUntil(39).slice(35), { status: "failed" })],
      want: ["lane/linkedin/acme/comment"],
    },
    "a queue that has run dry": {
      posts: postsAt(dailyUntil(33)),
      want: [{ target: "lane/instagram/acme/post", text: saying("the queue is empty") }],
    },
    "weekly posts that stopped three weeks before the first run": {
      posts: postsAt(history((day) => (day % 7 || day > 21 ? [] : [9]))),
      now: at("22 12:00"),
      want: ["lane/instagram/acme/post"],
    },
    "a source that has only ever skipped its runs": {
      runs: runsAt(dailyUntil(39), { status: "skipped" }),
      want: ["source"],
    },
    "a source where all had stopped before the first run": {
      runs: runsAt(dailyUntil(9)),
      engagements: actsAt(["2025-01-01T00:00Z"]),
      want: [{ target: "source", text: saying("since 2026-08-19 09:00") }],
    },
    "one that stopped a year ago": { engagements: actsAt(["2025-01-01T00:00Z"]), want: ["source"] },
  },
});

test("a silence stays open after its rows have aged out or been pruned, until the work resumes", async () => {
  const w = workspace({ runs: runsAt(dailyUntil(35)) });
  const on = (now) => w.run("12:00", { now, check: ["gone-quiet"] });
  const { findings } = await on(at("12:00"));
  w.sql("DELETE FROM runs WHERE id > 1");
  w.configure("[checks.source-changed]\nenabled = false");
  const later = await on("2026-12-20T12:00Z");
  expect([states(later), later.findings[0].text]).toEqual([["ongoing phase/publish"], findings[0].text]);
  w.insert("runs", runsAt(["2026-12-21T09:00Z"]));
  expect(await on("2026-12-21T12:00Z")).toMatchObject({ findings: [], resolved: [{ why: "mended" }] });
});

test("a weekly phase is missed although its rows are pruned after a fortnight", async () => {
  const w = workspace({});
  const on = async (now) => states(await w.run("12:00", { now, check: ["gone-quiet"] }));
  for (const monday of history((day) => (day % 7 ? [] : [9]))) {
    w.insert("runs", runsAt([monday]));
    w.sql("DELETE FROM runs WHERE id < (SELECT max(id) - 1 FROM runs)");
    expect(await on(monday)).toEqual([]);
  }
  expect(await on(at("22 12:00"))).toEqual(["new phase/publish"]);
});

test("a dead source stays open while it goes on skipping its runs", async () => {
  const w = workspace({
    runs: [...runsAt(dailyUntil(1)), ...runsAt(dailyUntil(39).slice(2), { status: "skipped" })],
  });
  const on = (time) => w.run(time, { check: ["gone-quiet"] });
  const [first, second] = [await on("12:00"), await on("17:00")];
  expect([states(second), second.findings[0].text]).toEqual([["ongoing source"], first.findings[0].text]);
});

test("a source with only a monthly phase is quiet after six weeks, not four", async () => {
  const w = workspace({ runs: runsAt(["2026-07-01T15:00Z", "2026-08-01T15:00Z"]) });
  const on = async (day) =>
    states(await w.run("12:00", { now: `2026-${day}T12:00Z`, check: ["gone-quiet"] }));
  expect([await on("08-02"), await on("09-01"), await on("09-13")]).toEqual([[], [], ["new source"]]);
});

test("a secret in a quiet account's name is not stored", async () => {
  const w = workspace({ runs: runsAt(dailyUntil(35), { account: "sk-7zk9lm2vb8nc4rt6yp1kdq3" }) });
  await w.run("12:00");
  expect(states(await w.run("17:00"))).toEqual([expect.stringMatching(/^ongoing phase\/publish\/\[masked:/)]);
  expect(readFileSync(w.path("app.checks.db"), "latin1")).not.toContain("7zk9lm2vb8");
});
