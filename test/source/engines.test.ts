import { readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { lintSeries, supervise } from "../../src/index";
import { describeOn } from "../support/servers";
import { at, ROOT, states, targets, workspace } from "../support/workspace";

// One suite, which every engine must pass.

const TYPES = {
  sqlite: { instant: "TEXT", wall: "TEXT", uuid: "TEXT", status: "TEXT" },
  postgres: { instant: "timestamptz", wall: "timestamp(3)", uuid: "uuid", status: "state" },
  mysql: {
    instant: "timestamp(3) NULL",
    wall: "datetime(3)",
    uuid: "char(36)",
    status: "enum('QUEUE', 'ERROR', 'PUBLISHED')",
  },
};
const PRELUDE = {
  sqlite: "",
  postgres: "SET TimeZone = 'UTC'; CREATE TYPE state AS ENUM ('QUEUE', 'ERROR', 'PUBLISHED');",
  mysql: "SET time_zone = '+00:00';",
};
const only = (entity, rest = "") =>
  `[source]\n${["runs", "engagements", "posts"].flatMap((other) => (other === entity ? [] : `${other} = false\n`)).join("")}${rest}`;
const POSTS =
  "CREATE TABLE posts (id integer, platform varchar(20), status varchar(20)); INSERT INTO posts VALUES (1, 'x', 'failed');";

function conformance(server) {
  const types = TYPES[server.engine];
  async function source(content, config = "") {
    const w = workspace({ schema: null, config: null });
    const { url, sql } = await server.database(PRELUDE[server.engine] + content, w);
    w.write("supervise.toml", `db = "${url}"\ntimezone = "UTC"\n${config}`);
    return { ...w, sql };
  }

  test("the demo gives the same findings and keys", async () => {
    const demo = workspace();
    demo.sql(readFileSync(join(ROOT, "fixtures/demo.sql"), "utf8"));
    const db = new Database(demo.path("app.db"));
    const literal = (value) =>
      typeof value === "string"
        ? `'${server.engine === "mysql" ? value.replace(/(?<=\d)Z$/, "") : value}'`
        : String(value);
    const tables = ["runs", "engagements", "posts"].map((table) => {
      const query = db.prepare(`SELECT * FROM ${table}`);
      const columns = query
        .columns()
        .map(({ name, type }) => `${name} ${name.endsWith("_at") ? types.instant : type}`);
      return `CREATE TABLE ${table} (${columns}); INSERT INTO ${table} VALUES ${query
        .raw()
        .all()
        .map((row) => `(${row.map(literal)})`)};`;
    });
    const w = await source(tables.join(""));
    for (const [run, options] of [
      [supervise, {}],
      [supervise, { since: "all" }],
      [lintSeries, {}],
    ]) {
      const given = { now: at("17:00"), run_id: "five", ...options };
      const expected = await run(given, demo.where);
      expect(await run(given, w.where)).toEqual(expected);
    }
    expect(w.rows()).toHaveLength(demo.rows().length);
    expect(w.rows().length).toBeGreaterThan(20);
  });

  test.each([
    ["19-digit ids", "bigint", ["1789012345678901234", "1789012345678901235"]],
    ["UUIDs", "uuid", ["3f2b8c1e-9a4d-4e7b-b6f0-5c8d2a1e7f93", "7a1d0c55-0b1e-4c0f-9d3a-2e6f8b4c1d07"]],
    ["ids with quotes and backslashes", "varchar(20)", ["a''b", "c?%d"]],
  ])("%s and enums are read exactly, and such a row is followed to its end", async (_name, type, ids) => {
    const w = await source(
      `CREATE TABLE posts (id ${types[type] ?? type}, platform text, status ${types.status}, published_at ${types.wall});
       INSERT INTO posts VALUES ${ids.map((id) => `('${id}', 'x', 'ERROR', '2020-01-01 00:00:00')`)}`,
      only("posts"),
    );
    const check = { check: ["failed-post"] };
    expect(targets(await w.run("09:00", check))).toEqual(ids.map((id) => `post/${id.replace("''", "'")}`));
    await w.sql(`UPDATE posts SET status = 'PUBLISHED'; DELETE FROM posts WHERE id = '${ids[1]}'`);
    expect((await w.run("10:00", check)).resolved.map(({ why }) => why)).toEqual(["mended", "gone"]);
  });

  test.each([
    ["instant", (time) => `'${time}${server.engine === "mysql" ? "" : "Z"}'`, "09:00"],
    ["wall", (time) => `'${time}'`, "13:00"],
    ["varchar(40)", (time) => `'${time}+02:00'`, "07:00"],
    ["bigint", (time) => Date.parse(`${time}Z`), "09:00"],
    ["double precision", (time) => Date.parse(`${time}Z`) / 1000, "09:00"],
  ])("a time of type %s is the same whatever the host's and the server's zone", async (type, write, utc) => {
    const rows = ["2020-01-01 00:00:00", "2026-09-18 09:00:00.250", "2026-09-18 09:00:30.500"].map(
      (time, id) => `(${id}, 'x', 'like', ${write(time)})`,
    );
    const w = await source(
      `CREATE TABLE engagements (id integer, platform text, kind text, created_at ${types[type] ?? type}); INSERT INTO engagements VALUES ${rows}`,
      only("engagements", 'timezone = "America/New_York"'),
    );
    const { stdout } = await w.start(["--now", at("17:00"), "--format", "json"], {
      env: { TZ: "Asia/Tokyo" },
    }).done;
    expect(JSON.parse(stdout).findings).toMatchObject([
      { target: "engagement/2", text: expect.stringContaining(`${utc} came 30.25s`) },
    ]);
  });

  test("a column's padding, decimal places, bits and JSON null are not part of its value", async () => {
    const bit = (value) => (server.engine === "sqlite" ? value : `B'${value}'`);
    const w = await source(
      `CREATE TABLE runs (id numeric(9, 2), phase text, status text, started_at ${types.wall}, comments integer);
       CREATE TABLE engagements (id integer, run_id integer, platform text, kind text, created_at ${types.wall}, status bit(1));
       CREATE TABLE posts (id char(8), platform text, status text, published_at ${types.wall}, scheduled_at date, error json);
       INSERT INTO runs VALUES (1, 'a', 'ok', '2026-09-18 09:00:00', 1);
       INSERT INTO engagements VALUES (1, 1, 'x', 'comment', '2026-09-18 09:00:00', ${bit(1)}), (2, 1, 'x', 'comment', '2026-09-18 10:00:00', ${bit(0)});
       INSERT INTO posts VALUES ('a', 'x', 'failed', NULL, NULL, NULL), ('b', 'x', 'posted', '2026-09-18 09:00:00', NULL, 'null'),
         ('old', 'x', 'posted', '2020-01-01 09:00:00', '2020-01-01', NULL)`,
    );
    expect(targets(await w.run())).toEqual(["post/a", "engagement/2"]);
  });

  test("a custom check may have a WITH of its own, and the engine's own quotes and comments", async () => {
    const text = {
      sqlite: `'it''s :now' AS text, 1 AS [it's]`,
      postgres: String.raw`E'it\'s' || $a$ :now$a$ AS text, $$for dblink(it's)$$ AS more`,
      mysql: String.raw`'it\'s :now' AS text, "for update" AS more # it's`,
    };
    const w = await source(
      POSTS,
      only(
        "posts",
        `[custom.c]\nsql = '''-- it's\nWITH mine AS (SELECT * FROM supervise_posts) SELECT id AS target, ${text[server.engine]}
         FROM mine WHERE :now IS NOT NULL AND platform = 'x';\n'''`,
      ),
    );
    expect((await w.run("12:00", { check: ["c"] })).findings).toMatchObject([
      { target: "1", text: "it's :now" },
    ]);
  });

  test("café in either spelling is one name, and cafe is another", async () => {
    const w = await source(
      `CREATE TABLE runs (id varchar(9), phase varchar(9), status text, started_at ${types.wall}, posts integer);
       CREATE TABLE posts (id integer, run_id varchar(9), platform text, status text);
       CREATE TABLE engagements (id integer, platform text, account varchar(9), kind text, created_at ${types.wall}, status boolean);
       INSERT INTO runs VALUES ('caf\u00e9', 'a', 'ok', '2026-09-18 09:00:00', 2), ('cafe', 'b', 'ok', '2026-09-18 09:00:00', 1);
       INSERT INTO posts VALUES (1, 'caf\u00e9', 'x', 'posted'), (2, 'cafe\u0301', 'x', 'posted'), (3, 'cafe', 'x', 'posted');
       INSERT INTO engagements VALUES ${["caf\u00e9", "cafe", "cafe\u0301"].map((name, id) => `(${id}, 'x', '${name}', 'like', '2026-09-18 09:00:0${id}', ${id !== 1})`)}`,
    );
    expect((await w.run()).findings.map(({ check, target }) => `${check} ${target}`)).toEqual([
      "pacing engagement/2",
      "failed-engagement engagement/1",
    ]);
  });

  test("beside a live writer, counts and rows are of one moment", async () => {
    const w = await source(
      `CREATE TABLE runs (id integer, phase text, status text, started_at ${types.wall}, comments integer);
       CREATE TABLE engagements (id integer, run_id integer, platform text, kind text, created_at ${types.wall});
       INSERT INTO runs VALUES (1, 'a', 'ok', '2026-09-18 09:00:00', 0)`,
      "[source]\nposts = false",
    );
    const seen = new Set();
    const writing = (async () => {
      for (let id = 0; seen.size < 8; id++) {
        await w.sql(
          `BEGIN; UPDATE runs SET comments = comments + 1; INSERT INTO engagements VALUES (${id}, 1, 'x', 'comment', '2026-09-18 09:00:00'); COMMIT`,
        );
        await new Promise((resolve) => setTimeout(resolve, 2));
      }
    })();
    const findings = [];
    while (seen.size < 8) {
      const report = await w.run("12:00", { check: ["count-mismatch"], dry_run: true });
      findings.push(...report.findings);
      seen.add(report.seen.engagements);
    }
    await writing;
    expect(findings).toEqual([]);
  });

  test("no custom check can write, even as a superuser, and each fails alone", async () => {
    const wipe = {
      sqlite: "",
      postgres: "CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM posts; SELECT 1'",
      mysql: "CREATE FUNCTION wipe() RETURNS int BEGIN DELETE FROM posts; RETURN 1; END",
    };
    const attempts = [
      "DELETE FROM posts",
      "WITH gone AS (DELETE FROM posts RETURNING id) SELECT id AS target, 1 AS text FROM gone",
      "SELECT 1 AS target, 1 AS text) AS a; COMMIT; DELETE FROM posts; SELECT * FROM (SELECT 1",
      "SELECT wipe() AS target, 1 AS text",
      "SELECT id AS target, 1 AS text FROM posts FOR UPDATE",
      "SELECT set_config('transaction_read_only', 'off', true) AS target, 1 AS text",
    ];
    const sound = "SELECT id AS target, 'a;b' AS text FROM supervise_posts WHERE :now IS NOT NULL; -- done";
    const checks = [...attempts, sound].map((sql, n) => `[custom.c${n}]\nsql = "${sql}"\n`);
    const w = await source(POSTS + wipe[server.engine], only("posts", checks.join("")));
    for (const time of ["09:00", "10:00"])
      expect(targets(await w.run(time))).toEqual(["post/1", ...attempts.map((_, n) => `check/c${n}`), "1"]);
  });

  test("a custom check that is too slow, or gives too much, fails alone", async () => {
    const digits = `(${Array.from({ length: 10 }, (_, n) => `SELECT ${n} AS n`).join(" UNION ALL ")})`;
    const product = (count) => Array.from({ length: count }, (_, n) => `${digits} d${n}`).join(", ");
    const sum = Array.from({ length: 11 }, (_, n) => `d${n}.n`).join(" + ");
    const checks = [
      `SELECT sum(${sum}) AS target, 1 AS text FROM ${product(11)}`,
      `SELECT 1 AS target, 1 AS text FROM ${product(6)}`,
      "SELECT 'a' AS target, 1 AS text",
    ];
    const w = await source(
      POSTS,
      only("posts", `timeout = "4s"\n${checks.map((sql, n) => `[custom.c${n}]\nsql = "${sql}"\n`).join("")}`),
    );
    const report = await w.run();
    expect([states(report).at(-1), report.errors]).toEqual([
      "new a",
      [expect.stringContaining("time limit of 4s"), expect.stringContaining("200,000 rows")],
    ]);
  });

  test("init --show advises indexes that the engine takes, and then none", async () => {
    const w = await source(
      `CREATE TABLE ${server.engine === "mysql" ? "`My Posts`" : '"My Posts"'} (id integer, state text, due ${types.wall})`,
      only(
        "posts",
        `posts = '''SELECT p.id, 'x' AS platform, state AS status, due AS scheduled_at FROM ${server.engine === "mysql" ? "`My Posts`" : '"My Posts"'} p'''`,
      ),
    );
    const advice = async () =>
      (await w.start(["init", "--show"]).done).stdout.match(/CREATE INDEX .*/g) ?? [];
    const indexes = await advice();
    for (const index of indexes) await w.sql(index);
    expect([indexes.length, await advice()]).toEqual([2, []]);
  });
}

describe("sqlite", () =>
  conformance({
    engine: "sqlite",
    database(content, w) {
      w.sql(content);
      return { url: "app.db", sql: (more) => w.sql(more) };
    },
  }));
describeOn("postgres", conformance);
describeOn("mysql", conformance);
