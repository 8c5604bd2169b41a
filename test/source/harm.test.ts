import { chmodSync, chownSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { supervise } from "../../src/index";
import { busyWriter, childrenOf, isAlive, isRoot, until, writer } from "../support/processes";
import { at, expectRefusal, states, workspace } from "../support/workspace";

const COUNT = (limit) =>
  `(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n ${limit}) SELECT count(*) FROM n)`;
const ENDLESS = COUNT("");
const custom = (name, value) =>
  `[custom.${name}]\nsql = "SELECT 'a' AS target, ${value} AS text FROM posts LIMIT 1"\n`;

test("a bot that calls the library keeps its WAL, whoever opens the file afterwards", async () => {
  const w = workspace();
  w.sql("PRAGMA journal_mode = wal");
  // A second copy of the addon stands for the bot's own SQLite, whose locks ours cannot know of.
  const addon = `Object.keys(require.cache).find((file) => file.endsWith(".node"))`;
  const { status, stdout, stderr } = await writer(
    w,
    `db.close();
     require("fs").copyFileSync(${addon}, ${JSON.stringify(w.path("own.node"))});
     const own = new Database(db.name, { nativeBinding: ${JSON.stringify(w.path("own.node"))} });
     const add = () => own.exec("INSERT INTO posts (platform, status) VALUES ('x', 'draft')");
     const outsider = () => require("child_process").execFileSync(process.execPath, ["-p",
       "const db = require('better-sqlite3')(process.argv[1]); const n = db.prepare('SELECT count(*) FROM posts').pluck().get(); db.close(); String(n)", db.name]);
     add();
     require("./dist/index.js").supervise({}, ${JSON.stringify(w.where)}).then(() => {
       outsider();
       for (let row = 0; row < 10; row++) add();
       process.stdout.write(outsider());
     });`,
  ).done;
  expect([status, stdout, stderr]).toEqual([0, "11\n", ""]);
});

describe.each(["delete", "wal"])("beside a busy writer in %s mode", (mode) => {
  async function beside(config) {
    const w = workspace({ posts: [{}], config });
    w.sql(`PRAGMA journal_mode = ${mode}`);
    mkdirSync(w.path("tmp"));
    const stop = await busyWriter(w);
    const result = await w.start(["--format", "json"], { env: { TMPDIR: w.path("tmp") } }).done;
    await stop();
    expect(readdirSync(w.path("tmp"))).toEqual([]);
    return result;
  }

  test("an endless custom check is a check-error, and the checks after it still run", async () => {
    const { stdout } = await beside(
      `[source]\ntimeout = "3s"\n${custom("endless", ENDLESS)}${custom("quick", 1)}`,
    );
    const report = JSON.parse(stdout);
    expect(states(report)).toEqual(["new post/1", "new check/endless", "new a"]);
    expect(report).toMatchObject({
      exit_status: 2,
      errors: [expect.stringMatching(/time limit of 3s.*source\.timeout/)],
      receipt: { recorded: 4 },
    });
  });

  test("a slow custom check gives its answer", async () => {
    const { stdout } = await beside(custom("slow", COUNT("LIMIT 15000000")));
    expect(JSON.parse(stdout).findings).toMatchObject([{ target: "post/1" }, { text: "15000000" }]);
  });

  test("an endless mapping is status 2", async () => {
    const config = `[source]\ntimeout = "3s"\nposts = "SELECT * FROM posts WHERE ${ENDLESS}"`;
    expectRefusal(await beside(config), /reading posts passed the time limit of 3s/);
  });
});

test("a view with an entity's name has the time limit too", () => {
  const w = workspace({ posts: [{}], config: '[source]\ntimeout = "1s"' });
  w.sql(`ALTER TABLE posts RENAME TO p; CREATE VIEW posts AS SELECT * FROM p WHERE ${ENDLESS}`);
  expectRefusal(w.cli([]), /time limit/);
});

test("an endless query ends when the command is killed", async () => {
  const { child } = workspace({ posts: [{}], config: custom("endless", ENDLESS) }).start([]);
  const reader = await until(() => childrenOf(child.pid)[0]);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  child.kill("SIGKILL");
  expect(await until(() => !isAlive(reader))).toBe(true);
});

test.runIf(isRoot).each([0o777, 0o755])(
  "another user reads a WAL source in a folder of mode %o, and leaves nothing",
  async (mode) => {
    const OWNER = 1234;
    const w = workspace({ posts: [{}] });
    w.sql("PRAGMA journal_mode = wal");
    for (const path of [w.dir, w.path("app.db")]) chownSync(path, OWNER, OWNER);
    chmodSync(w.dir, mode);
    expect(w.unprivileged(["--dry-run"]).stdout).toContain("findings=1");
    expect(w.files()).toEqual(["app.db", "supervise.toml"]);

    const stop = await busyWriter(w, OWNER);
    w.insert("posts", [{}]);
    expect(w.unprivileged(["--dry-run"]).stdout).toContain("findings=2");
    chmodSync(w.path("app.db-wal"), 0o600);
    expectRefusal(w.unprivileged(["--dry-run"]), /run as its owner \(user id 1234\) or root/);
    await stop();
  },
);

test("a collation that only the automation has stops nothing, used or not", async () => {
  const w = workspace({ posts: [{}] });
  w.sql(
    "ALTER TABLE posts ADD note TEXT COLLATE NOCASE; ALTER TABLE posts DROP account; ALTER TABLE posts ADD account TEXT COLLATE NOCASE",
  );
  w.write(
    "app.db",
    Buffer.from(readFileSync(w.path("app.db"), "latin1").replaceAll("NOCASE", "BOTICU"), "latin1"),
  );
  expect(states(await w.run())).toEqual(["new post/1"]);
});

test.each([
  [0o600, 0o600],
  [0o640, 0o640],
  [0o644, 0o644],
])("beside a source of mode %o, a new ledger and config have mode %o", (source, mode) => {
  const w = workspace({ config: null });
  chmodSync(w.path("app.db"), source);
  w.shell("umask 022; supervise init app.db && supervise");
  expect(["supervise.toml", "app.checks.db"].map((file) => statSync(w.path(file)).mode & 0o777)).toEqual([
    mode,
    mode,
  ]);
});

test("a ledger is private with no source, or away from a source in a private folder", async () => {
  const [w, other] = [workspace(), workspace({ schema: null, config: null })];
  other.cli(["once", "k", "--ledger", "alone.db", "--", "true"]);
  await supervise({ now: at("12:00") }, { ...w.where, ledger: other.path("away.db") });
  expect(other.files().map((file) => statSync(other.path(file)).mode & 0o777)).toEqual([0o600, 0o600]);
});
