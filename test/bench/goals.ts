import { strictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { fromSql, history } from "./data";
import { audit, baseline, CORE, config, findingsOf, scheduled } from "./jobs";
import { command, compare, NOW } from "./measure";

const EVERY_CHECK = `[checks.daily-cap]
caps = { linkedin = 500, threads = 500, instagram = 500, x = 500, bluesky = 500 }
[checks.missed-run]
phases = { engage-brand1 = "0 12 * * *" }
grace = "10h"`;

export async function goals() {
  const demo = await fromSql("demo", readFileSync("fixtures/demo.sql", "utf8"));
  const five = scheduled(demo);
  strictEqual(findingsOf(five).length, 16);
  compare("The demo day, recorded", 41, {
    "`node -e 0`": { argv: [process.execPath, "-e", "0"] },
    "five o'clock": five,
    "in a zone named by a config": {
      ...five,
      argv: [
        ...five.argv,
        "--timezone",
        "America/New_York",
        ...config("demo", 'timezone = "America/New_York"'),
      ],
    },
    "on a new ledger": command("--db", demo.db, "--now", NOW),
  });

  const [small, large] = [await history(100_000), await history(1_000_000)];
  compare("A scheduled run", 21, {
    "100,000 engagements": scheduled(small),
    "1,000,000 engagements": scheduled(large),
  });
  compare("`--since all`, 1,000,000 engagements", 9, {
    "baseline.sql": baseline(large),
    "the three core checks, recorded": audit(large, ...CORE),
    "every check, recorded": audit(large, ...config("every", EVERY_CHECK)),
  });
}

export async function large() {
  compare("`--since all`, the three core checks", 3, {
    "1,000,000 engagements": audit(await history(1_000_000), ...CORE),
    "10,000,000 engagements": audit(await history(10_000_000), ...CORE),
  });
}
