import { afterEach, expect, test, vi } from "vitest";
import { checkTrend, show, supervise } from "../../src/index";
import { receiver } from "../support/receiver";
import { acts, ran } from "../support/tester";
import { at, DAY, states, targets, workspace } from "../support/workspace";

afterEach(() => vi.useRealTimers());

/** A run on a machine whose clock shows this time. */
function onClock(w, time) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(time) });
  return supervise({}, w.where);
}

const trendOf = (w, name, now = DAY) =>
  checkTrend({ now }, w.where).checks.find(({ check }) => check === name);
const daily = (from, to, time) => Array.from({ length: to - from + 1 }, (_, day) => `${from + day} ${time}`);

test("a new floor applies from now on, though --since can still look back", async () => {
  const w = workspace({ engagements: acts(["16 09:00", "16 09:02:30", "17 18:00", "17 18:02:30"]) });
  for (const time of ["16 12:00", "17 12:00"]) await w.run(time);
  w.configure('[checks.pacing]\nfloor = "3m"');
  for (const time of ["12:00", "17:00"]) expect(targets(await w.run(time))).toEqual(["engagement/4"]);
  expect(trendOf(w, "pacing").current.findings).toBe(1);
  expect(targets(await w.run("18:00", { since: "all" }))).toHaveLength(2);
});

test("a phase that moves to another hour has missed nothing, and a new severity changes no window", async () => {
  const phases = (hour) => `[checks.missed-run]\nphases = { publish = "0 ${hour} * * *" }`;
  const w = workspace({
    config: phases(9),
    runs: [...daily(9, 17, "09:00"), "10:00"].map((time) => ran(time)),
  });
  for (const time of ["10 12:00", "17 17:00"]) await w.run(time);
  w.configure(`${phases(10)}\n[checks.failed-run]\nseverity = "note"`);
  w.sql("UPDATE runs SET status = 'failed' WHERE id = 8");
  expect(targets(await w.run())).toEqual(["run/8"]);
});

test("after a run on a clock 30 days ahead, failures are found and mendings seen, and the trend is clean", async () => {
  const w = workspace({
    config: '[checks.missed-run]\nphases = { publish = "0 9 * * *" }',
    runs: daily(1, 3, "09:00").map((time) => ran(time)),
    posts: [{}, { status: "scheduled", scheduled_at: at("25 09:00") }],
  });
  await onClock(w, at("3 12:00"));
  await onClock(w, "2026-10-03T17:00Z");
  w.sql("DELETE FROM posts WHERE id = 1");
  const first = await onClock(w, at("4 12:00"));
  expect([states(first), first.resolved]).toMatchObject([
    [`new phase/publish/${at("4 09:00")}`],
    [{ target: "post/1" }],
  ]);
  expect((await onClock(w, at("4 17:00"))).resolved).toContainEqual({
    check: "overdue-post",
    target: "post/2",
    why: "mended",
  });
  expect(trendOf(w, "missed-run", "2026-09-30").current.findings).toBe(0);

  w.insert("runs", [ran("5 09:00", null, { status: "failed" })]);
  expect(states(await onClock(w, at("20 12:00")))).toEqual(
    expect.arrayContaining(["new run/4", `new phase/publish/${at("19 09:00")}`]),
  );
});

test("runs on a clock a day behind resolve nothing that still holds", async () => {
  const hook = await receiver();
  const w = workspace({
    config: hook.config,
    posts: [{ status: "scheduled", scheduled_at: at("09:00") }],
    runs: [ran("09:00", null, { status: "running" })],
  });
  for (const time of ["12:00", "17:00"]) await onClock(w, at(time));
  for (const time of ["17 18:00", "17 19:00"]) expect((await onClock(w, at(time))).resolved).toEqual([]);
  expect(states(await onClock(w, at("19 12:00")))).toEqual(["ongoing post/1", "ongoing run/1"]);
});

test("runs on a clock years behind leave an open state its dates", async () => {
  const w = workspace({ posts: [{}] });
  for (const time of ["16 12:00", "16 17:00"]) await onClock(w, at(time));
  for (const time of ["2001-01-01T12:00Z", "2001-01-01T17:00Z"]) await onClock(w, time);
  await onClock(w, at("12:00"));
  const { findings } = await onClock(w, at("17:00"));
  expect(findings.map(({ first_seen }) => first_seen)).toEqual([at("16 12:00")]);
  expect(trendOf(w, "failed-post").current).toMatchObject({ findings: 1, new: 1 });
});

test("after a run on a clock ahead, no state is dated in the future, and a story keeps its order", async () => {
  const w = workspace({ posts: [{ status: "scheduled", scheduled_at: at("25 09:00") }, {}] });
  await onClock(w, "2027-09-01T12:00Z");
  w.insert("posts", [{}]);
  await onClock(w, at("16 12:00"));
  expect((await onClock(w, at("12:00"))).findings).toMatchObject([
    { target: "post/2", first_seen: at("12:00") },
    { target: "post/3", first_seen: at("16 12:00") },
  ]);
  const { history } = await show({ target: "post/1" }, w.where);
  expect(history.map(({ change }) => change)).toEqual(["opened", "resolved"]);
});

test("a run on a clock behind all earlier runs is not called the first", async () => {
  const w = workspace({ posts: [{}] });
  await onClock(w, at("12:00"));
  expect((await onClock(w, at("1 12:00"))).notes).toEqual([expect.stringContaining("clocks is wrong")]);
});

test.each([
  [2, "forgotten", 0],
  [3, "kept", 1],
])(
  "what %i runs on a clock far ahead saw is %s once they are outnumbered",
  async (strays, _fate, findings) => {
    const w = workspace({ posts: [{ status: "scheduled", scheduled_at: at("20 09:00") }] });
    for (let n = 0; n < strays; n++) await onClock(w, at(`25 1${n}:00`));
    for (let n = 0; n <= strays; n++) await onClock(w, at(`4 1${n}:00`));
    expect(trendOf(w, "overdue-post", "2026-09-26").current.findings).toBe(findings);
  },
);
