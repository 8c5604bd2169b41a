import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { beginEffect, checkTrend, listAcks, recordChecks } from "../../src/index";
import { FORMAT } from "../../src/ledger/schema";
import { NFD } from "../support/text";
import { DAY, ROOT, states, workspace } from "../support/workspace";

function restored(format, rows) {
  const w = workspace(rows);
  w.sql(readFileSync(join(ROOT, `fixtures/ledger-format-${format}.sql`), "utf8"), "app.checks.db");
  return w;
}

test("a ledger of format 1 opens whole, and carries on where it left off", async () => {
  const w = restored(1, { posts: [{ id: 1, error: "no cover" }, { id: 2 }, { id: 4 }] });
  const keys = w.ledger("SELECT key FROM checks").map(({ key }) => key);
  expect(
    w
      .rows()
      .map(({ key }) => key)
      .sort(),
  ).toEqual(keys.sort());
  expect(w.rows({ summaries: true }).map(({ key, score }) => `${key} ${score}`)).toEqual([
    "links:(all):2026-09-18:r 1",
    "supervise:(all):2026-09-18:noon#2 3",
    "supervise:(all):2026-09-18:noon 2",
    "supervise:(all):2026-09-17:noon 4",
  ]);
  expect(listAcks({}, w.where)).toMatchObject([{ target: "post/2", reason: "known", until: null }]);
  expect(
    checkTrend({ now: DAY }, w.where).checks.find(({ check }) => check === "failed-post").current,
  ).toEqual({ findings: 4, new: 4, runs: 2 });

  // Keys, identities and fingerprints must come out as they did then.
  const retry = {
    suite: "links",
    run_id: "r",
    day: DAY,
    findings: [{ target: NFD, text: "dead", detail: { status: 404 } }],
  };
  expect(recordChecks(retry, w.where)).toMatchObject({ recorded: 0, replayed: 2 });
  expect(
    [{ key: "sent", payload: { post: 1 } }, { key: "unsure" }].map(
      (effect) => beginEffect(effect, w.where).decision,
    ),
  ).toEqual(["duplicate", "indeterminate"]);
  const report = await w.run("17:00", { only_new: true });
  expect(states(report)).toEqual(["ongoing post/4", "new effect/default/unsure"]);
  expect(report.receipt.replayed).toBe(1);
});

test("the tables do not change unless the format does", async () => {
  const fresh = workspace();
  await fresh.run();
  const tables = (w) => w.ledger("SELECT sql FROM sqlite_schema ORDER BY name");
  expect(tables(fresh)).toEqual(tables(restored(FORMAT)));
});
