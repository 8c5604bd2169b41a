import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { beginEffect, checkTrend, listAcks, openFindings, recordChecks, status } from "../../src/index";
import { digest } from "../../src/ledger/fingerprint";
import { FORMAT } from "../../src/ledger/schema";
import { receiver } from "../support/receiver";
import { acts } from "../support/tester";
import { NFD } from "../support/text";
import { at, DAY, ROOT, states, workspace } from "../support/workspace";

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
  ).toEqual({ findings: 4, new: 4, runs: 2, judged: null });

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

test("reading a ledger of format 1 leaves it as it is, and gives what it gives once migrated", () => {
  const w = restored(1, { posts: [{ id: 1 }, { id: 2 }, { id: 4 }] });
  const before = readFileSync(w.path("app.checks.db"));
  const answers = () =>
    [
      ["list-checks"],
      ["trend", "--now", DAY],
      ["ack"],
      ["--dry-run", "--only-new", "--run-id", "r", "--now", at("17:00")],
    ].map((args) => w.json(args));
  const old = answers();
  expect(readFileSync(w.path("app.checks.db")).equals(before)).toBe(true);
  expect(old[0].find(({ target }) => target === "post/4")).toMatchObject({ labels: { platform: "x" } });
  beginEffect({ key: "sent", payload: { post: 1 } }, w.where);
  expect([w.ledger("PRAGMA user_version"), answers()]).toEqual([[{ user_version: FORMAT }], old]);
});

test("an event that format 1 reported is not new, and one with its id at a later time is", async () => {
  const w = restored(1, { engagements: acts(["17 09:00", "17 09:01"]) });
  const events = async (time) => states(await w.run(time, { check: ["pacing"] }));
  expect(await events("17:00")).toEqual([]);
  w.sql(`UPDATE engagements SET created_at = replace(created_at, '-17T', '-19T')`);
  expect(await events("19 12:00")).toEqual(["new engagement/2"]);
});

const TOKEN = "q7Zx9Lm2Vb8Nc4Rt6Yp1Kd3Hs5";
const LINK = `https://api.example/me?access_token=${TOKEN}`;

/** With an outside finding about LINK, as release 0.1.0 recorded it. */
function withOutsideSecret(w) {
  const [text, detail] = [`${TOKEN} is dead`, '{"password":"hunter2"}'];
  const key = `links:${LINK.replace(":", "%3A")}:${DAY}:${digest(["links", "warning", text, detail, null], 16)}`;
  const id = digest(["links", "links", LINK, null, text], 24);
  w.sql(
    `UPDATE verdicts SET key = '${key}', finding_id = '${id}', target = '${LINK}', text = '${text}', detail = '${detail}' WHERE id = 11;
     UPDATE findings SET finding_id = '${id}', target = '${LINK}' WHERE id = 6`,
    "app.checks.db",
  );
}

test("secrets that format 1 stored stay in its rows, and are in no answer or message", async () => {
  const hook = await receiver();
  const w = restored(1, { config: hook.config, posts: [{ id: 2 }, { id: 4 }] });
  withOutsideSecret(w);
  w.sql(
    `UPDATE verdicts SET text = 'x: post failed but may be live as Kd3Hs5w3Jd8Fk1Xs6Gh0: 190: ${TOKEN}, password: hunter2'
       WHERE check_name = 'failed-post';
     UPDATE findings SET ack_reason = 'password=hunter2' WHERE id = 3`,
    "app.checks.db",
  );
  const answers = [
    status({ now: DAY }, w.where),
    openFindings({ now: DAY }, w.where),
    listAcks({}, w.where),
    w.cli(["status", "--format", "html"]).stdout,
    w.json(["show", "post/2"]),
    w.json(["show", LINK]),
    w.rows().map(({ cause }) => cause),
  ];
  await w.run("17:00");
  expect(JSON.stringify([answers, hook.accepted])).not.toMatch(/q7Zx9|hunter2/);
  for (const answer of [answers[0], hook.accepted])
    expect(JSON.stringify(answer)).toContain("live as Kd3Hs5w3Jd8Fk1Xs6Gh0: 190: [masked]");
  expect(w.rows({ target: LINK })).toMatchObject([{ detail: { password: "hunter2" } }]);
});

test("an unsettled effect whose key holds a secret is the same finding after the migration", async () => {
  const w = restored(1);
  w.sql(
    `UPDATE effects SET key = '${LINK}' WHERE key = 'unsure';
     UPDATE findings SET check_name = 'unsettled-effect', target = 'effect/default/${LINK}' WHERE id = 5`,
    "app.checks.db",
  );
  expect(await w.run("17:00", { check: ["unsettled-effect"] })).toMatchObject({
    findings: [{ state: "ongoing" }],
    resolved: [],
  });
});

test("a kill during the migration loses nothing, and nor do runs that race to do it", async () => {
  const w = restored(1);
  w.sql(
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
     INSERT INTO verdicts (key, suite, target, day, run_id, text, detail, recorded_at) SELECT i, 'old', i, '2020-01-01', 'r', 'x', '{}', '' FROM n`,
    "app.checks.db",
  );
  const { child, done } = w.start(["once", "killed", "--", "true"]);
  while (child.exitCode === null && !existsSync(w.path("app.checks.db-journal"))) await setImmediate();
  child.kill("SIGKILL");
  await done;
  expect(w.rows()).toHaveLength(20_012);
  const racers = await Promise.all(
    [1, 2, 3, 4].map((key) => w.start(["once", `k${key}`, "--", "true"]).done),
  );
  expect(racers.map(({ status, stderr }) => [status, stderr])).toEqual(Array(4).fill([0, ""]));
  expect([w.rows().length, w.ledger("PRAGMA integrity_check")]).toEqual([
    20_012,
    [{ integrity_check: "ok" }],
  ]);
});

test("a ledger of format 2 opens whole, and carries on where it left off", async () => {
  const post = { platform: "x", account: null };
  const w = restored(2, { posts: [{ ...post, error: "no cover" }, post] });
  expect(w.rows()).toHaveLength(7);
  expect(beginEffect({ key: "sent" }, w.where).decision).toBe("duplicate");
  expect(await w.run("17:00", { only_new: true })).toMatchObject({
    findings: [],
    counts: { ongoing: 1, acked: 1 },
    receipt: { replayed: 2 },
  });
});

test("the tables do not change unless the format does", async () => {
  const [fresh, migrated] = [workspace(), restored(1)];
  for (const w of [fresh, migrated]) await w.run();
  const tables = (w) => w.ledger("SELECT sql FROM sqlite_schema ORDER BY name");
  expect([tables(fresh), tables(migrated)]).toEqual(Array(2).fill(tables(restored(FORMAT))));
});
