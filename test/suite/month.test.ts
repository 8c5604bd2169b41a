import { expect, test } from "vitest";
import { checkTrend } from "../../src/index";
import { receiver } from "../support/receiver";
import { acts } from "../support/tester";
import { at, targets, workspace } from "../support/workspace";

const DATES = Array.from({ length: 30 }, (_, index) => index + 1);
const OUTAGE = [19, 20, 21];
/** [post, first day, last day] of each failure. Post 2 is mended and returns. */
const FAILURES = [
  [1, 1, 30],
  [2, 5, 9],
  [2, 25, 27],
  [3, 20, 23],
  [4, 29, 30],
];
/** A hasty pair at 18:30, after the day's last run. */
const HASTY = [2, 11, 17, 18, 19, 21, 23, 24, 29];

test("over a month, the trend equals an independent count and each finding is delivered once", async () => {
  const hook = await receiver();
  const w = workspace({ config: hook.config });
  const runsOn = new Map(DATES.map((date) => [date, 0]));
  const printed = [];

  for (const date of DATES) {
    w.sql("DELETE FROM posts");
    w.insert(
      "posts",
      FAILURES.filter(([, from, to]) => date >= from && date <= to).map(([id]) => ({ id })),
    );
    if (HASTY.includes(date)) w.insert("engagements", acts([`${date} 18:30`, `${date} 18:31`]));
    if (OUTAGE.includes(date)) continue;
    hook.status = date === 12 || date === 25 ? 500 : 200;
    const calls = [
      ...(date % 4 === 1 ? [["09:00"]] : []),
      ["12:00", "noon"],
      ["17:00", "five"],
      ...(date % 3 === 0 ? [["17:05", "five"]] : []),
    ];
    for (const [time, run_id] of calls) {
      w.sql(`UPDATE posts SET error = 'trace ${date} ${time}'`);
      const report = await w.run(`${date} ${time}`, { run_id, only_new: run_id !== undefined });
      if (run_id) printed.push(...targets(report));
    }
    runsOn.set(date, new Set(calls.map(([, id]) => id)).size);
  }

  const everything = [
    ...FAILURES.map(([id]) => `post/${id}`),
    ...HASTY.map((_, index) => `engagement/${2 * index + 2}`),
  ].sort();
  expect(hook.delivered().sort()).toEqual(everything);
  expect(printed.sort()).toEqual(everything);
  expect(hook.accepted.flatMap(({ resolved }) => resolved.map(({ target }) => target))).toEqual([
    "post/2",
    "post/3",
    "post/2",
  ]);

  const seenOn = ([, from, to]) => DATES.filter((date) => date >= from && date <= to && runsOn.get(date) > 0);
  const count = (check, dates) => {
    const runs = dates.reduce((sum, date) => sum + runsOn.get(date), 0);
    const events = HASTY.filter((date) => dates.includes(date)).length;
    const posts = (daysOf) =>
      new Set(
        FAILURES.filter((failure) => daysOf(failure).some((date) => dates.includes(date))).map(([id]) => id),
      ).size;
    return check === "pacing"
      ? { findings: events, new: events, runs }
      : { findings: posts(seenOn), new: posts((failure) => seenOn(failure).slice(0, 1)), runs };
  };
  for (const [end, days] of [
    [30, 7],
    [30, 15],
    [21, 3],
    [14, 7],
  ]) {
    const dates = DATES.slice(end - 2 * days, end);
    for (const check of ["pacing", "failed-post"]) {
      expect(
        checkTrend({ now: at(`${end} 23:00`), days }, w.where).checks.find((row) => row.check === check),
      ).toMatchObject({
        suite: "supervise",
        check,
        current: count(check, dates.slice(days)),
        previous: count(check, dates.slice(0, days)),
        daily: dates.map((date) => ({
          day: at(`${date} 00:00`).slice(0, 10),
          findings: count(check, [date]).findings,
          runs: runsOn.get(date),
        })),
      });
    }
  }
});
