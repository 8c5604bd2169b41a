import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { ack, recordChecks } from "../../src/index";
import { describeChange } from "../../src/report/change";
import { terminalReport } from "../../src/report/terminal";
import { UTC } from "../../src/time/zone";
import { at, DAY, workspace } from "../support/workspace";

const HOSTILE = 'a\nb\u001b[2J\u009b\u2028\u202e <img src=x onerror="alert(1)">';

test("the terminal leads with the counts, puts new first and folds the ongoing by cause, within its width", async () => {
  const w = workspace({
    posts: Array.from({ length: 16 }, (_, n) => ({ error: `timeout after ${n}00 ms` })),
  });
  await w.run("15 12:00");
  w.sql("DELETE FROM posts WHERE id < 3");
  w.insert("posts", [{ error: `no cover ${"x".repeat(200)} ${HOSTILE}` }]);
  const text = stripVTControlCharacters(terminalReport(await w.run(), UTC, 80));
  expect(text).toMatch(/^1 new, 14 ongoing, 2 resolved\n/);
  expect(text).toMatch(
    /New.*post\/17.*Ongoing.*14 findings.*3 days ago.*Resolved.*post\/1, post\/2.*Skipped missed-run/s,
  );
  expect(text).toContain("\\u001b");
  expect(Math.max(...text.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(80);
});

test("piped, each finding that is not acknowledged is one plain line, whatever it holds", async () => {
  const w = workspace({ posts: Array(300).fill({ error: HOSTILE }) });
  await w.run("09:00");
  ack({ target: "post/1" }, w.where);
  const lines = w
    .cli(["--now", at("12:00"), "--run-id", "noon"], { env: { FORCE_COLOR: "1" } })
    .stdout.trimEnd()
    .split("\n");
  expect(lines).toHaveLength(300);
  for (const line of lines) expect(line).toMatch(/^2026-09-18T12:00:00.000Z noon [ -~]+$/);
  expect(lines[0]).toContain("ongoing error failed-post post/2 instagram/acme: post failed: a\\nb\\u001b[2J");
  expect(lines.at(-1)).toMatch(
    /summary suite=supervise findings=300 new=0 ongoing=299 resolved=0 acked=1 .*last_run=2026-09-18T09:00.* skipped=missed-run,daily-cap/,
  );
});

test("jsonl has findings, then what was resolved, then the summary", async () => {
  const w = workspace({ posts: [{}, { error: HOSTILE }] });
  await w.run();
  w.sql("DELETE FROM posts WHERE id = 1");
  expect(
    w
      .cli(["--format", "jsonl"])
      .stdout.trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { type: "finding", target: "post/2", text: expect.stringContaining(HOSTILE) },
    { type: "resolved", target: "post/1" },
    { type: "summary", counts: { findings: 1 }, receipt: { recorded: 2 } },
  ]);
});

test("the page has a chart per busy check and the open findings, needs no network, and keeps text as text", async () => {
  const w = workspace({ posts: [{ error: HOSTILE, account: "</li><script>" }] });
  await w.run();
  const page = w.cli(["trend", "--now", DAY, "--format", "html"]).stdout;
  expect(page.match(/<svg/g)).toHaveLength(1);
  expect(page).toMatch(/Found nothing: .*pacing/);
  expect(page).toContain("&lt;img src=x onerror=&quot;alert(1)&quot;&gt;");
  expect(page).not.toMatch(/<img|<script|<link|https?:|url\(/);
});

test("the trend's table tells a clean day from a day with no run", () => {
  const w = workspace();
  const record = (day, count) =>
    recordChecks(
      {
        suite: "links",
        run_id: "r",
        day,
        findings: Array.from({ length: count }, (_, n) => ({ target: `${day}/${n}`, text: "x" })),
      },
      w.where,
    );
  record("2026-09-11", 1);
  record("2026-09-17", 0);
  record(DAY, 8);
  expect(w.cli(["trend", "--now", DAY]).stdout).toMatch(
    /^links +\?{6}▁ \?{5}·█ +1 +8 +1→2 +7 more, in more runs$/m,
  );
});

test.each([
  [[4, 14], [9, 14], "5 more"],
  [[9, 14], [4, 6], "5 fewer, in fewer runs"],
  [[0, 14], [0, 14], "still none"],
  [[3, 14], [0, 0], "no data"],
  [[0, 0], [3, 14], "no data before"],
])("from %j findings and runs to %j reads %j", (before, now, words) => {
  const period = ([findings, runs]) => ({ findings, runs });
  expect(describeChange({ previous: period(before), current: period(now), daily: [] })).toBe(words);
});

test("new findings of one cause are one entry too, which names each phase, and two errors are two", async () => {
  const failed = (phase, error, count) => Array(count).fill({ phase, status: "failed", error });
  const w = workspace({
    runs: [
      ...failed("publish", "token expired", 300),
      ...failed("digest", "token expired", 2),
      ...failed("digest", "no disk", 1),
    ],
    posts: [{ status: "scheduled" }, { status: "draft" }],
  });
  const text = stripVTControlCharacters(terminalReport(await w.run(), UTC, 80));
  expect(text).toMatch(
    /failed-run {2}302 findings\n +publish \(300\), digest \(2\)\n +such as .*failed-run {2}run\/303/s,
  );
  expect(text).toContain("In the queue: 1 post.");
  expect(text.split("\n").length).toBeLessThan(25);
});
