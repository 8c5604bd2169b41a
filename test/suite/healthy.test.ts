import fc from "fast-check";
import { expect, test } from "vitest";
import { supervise } from "../../src/index";
import { workspace } from "../support/workspace";

const HOUR = 3_600_000;
/** A Monday. New York's clocks go back on the 28th day. */
const START = Date.parse("2026-10-05T04:00Z");
const DAYS = 45;

test("a healthy month raises nothing, with weekends, a weekly phase, jitter, a clock change and a new account", async () => {
  const draws = fc.sample(fc.noBias(fc.nat(999)), 20_000);
  const random = () => draws.pop() / 1000;
  const rows = { runs: [], engagements: [], posts: [] };
  const iso = (time) => new Date(time).toISOString();
  function work(phase, account, day, hour, actions, act) {
    const start = START + (24 * day + hour + (day >= 27 ? 1 : 0) + random()) * HOUR;
    rows.runs.push({
      phase,
      account,
      started_at: iso(start),
      finished_at: iso(start + (actions + 1) * 150_000),
    });
    for (let action = 0; action < actions; action++)
      act(iso(start + action * 150_000), `${phase} ${day} ${action}`);
  }
  for (let day = 0; day < DAYS; day++) {
    for (const account of day < 20 ? ["fern", "moss"] : ["fern", "moss", "new"]) {
      const engage = (kind) => (created_at, target) =>
        rows.engagements.push({ account, kind, target, created_at });
      const publish = (published_at, caption) =>
        rows.posts.push({ account, status: "published", published_at, caption, external_id: "1" });
      if (day % 7 < 5) work("comment", account, day, 9, 3 + Math.floor(random() * 20), engage("comment"));
      work("follow", account, day, 15, 5 + Math.floor(random() * 10), engage("follow"));
      if ([0, 2, 4].includes(day % 7)) work("publish", account, day, 11, 1, publish);
      if (day % 7 === 6) work("digest", account, day, 23.5, 0);
    }
  }

  const w = workspace({ timezone: "America/New_York", ...rows });
  const findings = [];
  for (let day = 0; day < DAYS; day++) {
    for (const hour of [12, 17])
      findings.push(...(await supervise({ now: iso(START + (24 * day + hour) * HOUR) }, w.where)).findings);
  }
  expect(findings).toEqual([]);
});
