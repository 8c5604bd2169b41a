import fc from "fast-check";
import { expect, test } from "vitest";
import { recordChecks } from "../../src/index";
import { ran } from "../support/tester";
import { at, targets, workspace } from "../support/workspace";

const failure = (time) => ran(time, null, { status: "failed" });

test("an 18:30 phase is reported by the next day's runs, and on no later day", async () => {
  const w = workspace({ runs: [failure("17 18:30")] });
  const reports = [];
  for (const time of ["17 17:00", "12:00", "17:00", "19 12:00"]) reports.push(targets(await w.run(time)));
  expect(reports).toEqual([[], ["run/1"], ["run/1"], []]);
});

test("a first run reaches back to the start of yesterday, and no later run reaches further", async () => {
  const w = workspace({ runs: [failure("16 23:59:59"), failure("17 00:00")] });
  expect(targets(await w.run())).toEqual(["run/2"]);
  expect(targets(await w.run("19 12:00"))).toEqual([]);
});

test("after a long outage nothing is lost, and the retry is a replay", async () => {
  const w = workspace({ runs: [failure("2 09:00")] });
  await w.run("1 12:00");
  expect(targets(await w.run("25 12:00", { run_id: "r" }))).toEqual(["run/1"]);
  expect((await w.run("25 12:01", { run_id: "r" })).receipt).toMatchObject({ recorded: 0, replayed: 2 });
});

test("--since reports everything in it; it, a narrowed run and an outside call move no window", async () => {
  const w = workspace({ runs: [failure("1 09:00"), failure("3 09:00")] });
  await w.run("1 12:00");
  expect(targets(await w.run("2 12:00", { since: "all" }))).toEqual(["run/1"]);
  await w.run("20 12:00", { since: "2026-09-20" });
  await w.run("20 13:00", { check: ["pacing"] });
  recordChecks({ suite: "supervise", run_id: "x", day: "2026-09-20", findings: [] }, w.where);
  expect(targets(await w.run("21 12:00"))).toEqual(["run/2"]);
});

test("a check that was skipped starts afresh when it gets its data", async () => {
  const w = workspace({ runs: [ran("1 09:00")] });
  await w.run("1 12:00");
  w.configure('[checks.missed-run]\nphases = { publish = "0 9 * * *" }');
  expect(targets(await w.run())).toEqual([`phase/publish/${at("17 09:00")}`, `phase/publish/${at("09:00")}`]);
});

test("however runs are spaced or narrowed, an event written within a week is reported on exactly one day", async () => {
  const HOUR = 3_600_000;
  const start = Date.parse(at("1 12:00"));
  const step = fc.record({
    hours: fc.constantFrom(5, 19, 72, 300),
    narrowed: fc.boolean(),
    lateBy: fc.nat(7 * 24),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 7 }), async (steps) => {
      const w = workspace();
      const days = [];
      let now = start;
      for (const { hours, narrowed, lateBy } of [{ hours: 0 }, ...steps, { hours: 24 }]) {
        now += hours * HOUR;
        const report = await w.run("12:00", {
          now: new Date(now).toISOString(),
          check: [narrowed ? "pacing" : "failed-run"],
        });
        for (const target of targets(report)) days[target.slice(4) - 1].add(report.day);
        if (lateBy === undefined) continue;
        w.insert("runs", [
          { status: "failed", started_at: new Date(Math.max(start, now - lateBy * HOUR)).toISOString() },
        ]);
        days.push(new Set());
      }
      expect(days.map(({ size }) => size)).toEqual(steps.map(() => 1));
    }),
    { numRuns: 25 },
  );
});

test("a check that has only ever failed keeps its window when its settings are mended", async () => {
  const custom = (from) =>
    `[custom.mine]\nsql = "SELECT id AS target, 'b' AS text, started_at AS at FROM ${from}"`;
  const w = workspace({ config: custom("nowhere"), runs: [ran("1 09:00"), ran("09:00")] });
  await w.run("10:00");
  w.configure(custom("runs"));
  const report = await w.run("11:00");
  expect([targets(report), report.errors]).toEqual([["2"], []]);
});
