import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, test } from "vitest";
import { conditionsOf } from "../../src/source/sqlite/filters";
import { readTime } from "../../src/source/values";
import { UTC } from "../../src/time/zone";
import { at, workspace } from "../support/workspace";

const FROM = Date.parse(at("00:00"));
const near = fc.oneof(fc.integer({ min: FROM - 3e8, max: FROM + 3e8 }), fc.integer({ min: 1e12, max: 4e12 }));
const iso = (time) => new Date(time).toISOString();
const FORMS = [
  iso,
  (time) => iso(time - 12 * 3_600_000).replace("Z", "-12:00"),
  (time) => ` ${iso(time)}`,
  BigInt,
  String,
  (time) => time / 1000,
  (time) => `${time}000`,
  (time) => BigInt(time) * 1_000_000n,
  (time) => time / 864e5 + 2440587.5,
];
const value = fc.oneof(
  fc.tuple(near, fc.constantFrom(...FORMS)).map(([time, form]) => form(time)),
  fc.constantFrom(
    null,
    "",
    "soon",
    "12/09/2026",
    "2025/09/18",
    "201 Created",
    "20250918",
    "1500",
    "17000000000",
    0,
    -5,
    42n,
    9e18,
    Buffer.from("x"),
  ),
);

function table(type, indexed) {
  const db = new Database(workspace({ schema: null }).path("t.db"));
  db.exec(
    `PRAGMA synchronous = OFF; CREATE TABLE t (id INTEGER PRIMARY KEY, at ${type}, other); ${indexed ? "CREATE INDEX t_at ON t (at)" : ""}`,
  );
  return {
    db,
    from: (...filters) => conditionsOf(db, { sql: "t" }, filters).map((condition) => `t WHERE ${condition}`),
  };
}

const RECENT = { is: "not before", column: "at", time: FROM };
const MISSING = { is: "null", columns: ["at"] };
const TYPES = ["TEXT", "INTEGER", "REAL", "DATETIME", "", "TEXT COLLATE NOCASE"];

test.each(
  TYPES.flatMap((type) => [
    [type, true],
    [type, false],
  ]),
)("a %j column (indexed: %s) yields, once, every row that is not plainly old", (type, indexed) => {
  const { db, from: passing } = table(type, indexed);
  fc.assert(
    fc.property(fc.array(value, { maxLength: 30 }), (values) => {
      db.exec("DELETE FROM t");
      for (const stored of values) db.prepare("INSERT INTO t (at) VALUES (?)").run([stored]);
      const read = passing(RECENT, MISSING).flatMap((from) =>
        db.prepare(`SELECT id FROM ${from}`).pluck().all(),
      );
      const needed = db
        .prepare("SELECT id, at FROM t")
        .all()
        .filter((row) => !(typeof readTime(row.at, UTC) === "number" && readTime(row.at, UTC) < FROM));
      expect(read).toEqual(expect.arrayContaining(needed.map(({ id }) => id)));
      expect(new Set(read).size).toBe(read.length);
    }),
    { numRuns: 60 },
  );
});

test.each(TYPES)("a %j column is searched through its index, and its old rows are skipped", (type) => {
  const { db, from: passing } = table(type, true);
  for (const form of [iso, BigInt]) db.prepare("INSERT INTO t (at) VALUES (?)").run(form(FROM - 3e8));
  const [recent, ...others] = [
    RECENT,
    MISSING,
    { is: "none of", column: "at", words: ["ok", "done"] },
  ].flatMap((filter) => passing(filter));
  for (const from of [recent, ...others]) {
    const plan = db
      .prepare(`EXPLAIN QUERY PLAN SELECT other FROM ${from}`)
      .all()
      .map(({ detail }) => detail)
      .join("\n");
    expect(plan).toContain("USING INDEX t_at");
    expect(plan).not.toContain("SCAN");
  }
  expect(db.prepare(`SELECT id FROM ${recent}`).all()).toEqual([]);
  // The index must pass them over too, or a run would slow down with history. Digits in text are the exception.
  db.prepare("INSERT INTO t (at) VALUES ('2020-01-01 00:00')").run();
  const seek = recent.slice(recent.indexOf("(likelihood"));
  expect(
    db.prepare(`SELECT at FROM t WHERE (${seek}) AND NOT (typeof(at) = 'text' AND at GLOB '1*')`).all(),
  ).toEqual([]);
});
