import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cronOf } from "../../src/init/phases";
import { DAY, HOUR, MINUTE } from "../../src/time/duration";
import { workspace } from "../support/workspace";

const MONDAY = Date.UTC(2026, 7, 31);
const times = (length) => Array.from({ length }, (_, index) => index);
const starts = (days, minutes) =>
  days.flatMap((day) => minutes.map((minute) => MONDAY + day * DAY + minute * MINUTE + (day % 3) * 9000));

test.each([
  ["daily", starts(times(6), [555]), "15 9 * * *"],
  ["twice a day, with a day missed", starts([0, 1, 2, 4, 5, 6], [547, 1027]), "7 9,17 * * *"],
  [
    "each quarter of an hour",
    starts(
      times(5),
      times(96).map((n) => 15 * n),
    ),
    "*/15 * * * *",
  ],
  [
    "on weekdays",
    starts(
      times(19).filter((day) => day % 7 < 5),
      [480],
    ),
    "0 8 * * 1-5",
  ],
  ["weekly", starts([2, 9, 16, 23], [600]), "0 10 * * 3"],
  ["with one run by hand", [...starts(times(7), [540]), MONDAY + 15 * HOUR], "0 9 * * *"],
  ["too few days", starts(times(3), [540]), undefined],
  ["at two times that no one expression names", starts(times(7), [540, 1050]), undefined],
  ["at any time", times(30).map((n) => MONDAY + n * 437 * MINUTE), undefined],
])("the schedule of runs that start %s", (_name, wallTimes, cron) => {
  expect(cronOf(wallTimes)).toBe(cron);
});

test("the suggested phases are in the config's zone, and find a missed run once uncommented", async () => {
  const runs = times(7).map((day) => ({ started_at: `2026-09-${11 + day}T09:15:02Z` }));
  const w = workspace({ runs, config: null });
  w.cli(["init", "app.db", "--timezone", "America/New_York"]);
  const config = readFileSync(w.path("supervise.toml"), "utf8");
  expect(config).toContain('# phases = { "publish" = "15 5 * * *" }');
  w.write("supervise.toml", config.replace(/^# (?=\[checks.missed-run|phases)/gm, ""));
  expect((await w.run()).findings.filter(({ check }) => check === "missed-run")).toHaveLength(1);
});
