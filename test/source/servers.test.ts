import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { createConnection as openMysql } from "mysql2/promise";
import { Client } from "pg";
import { expect, onTestFinished, test } from "vitest";
import { freePort, PASSWORD } from "../support/server-process";
import { describeOn } from "../support/servers";
import { expectRefusal, targets, workspace } from "../support/workspace";

const TABLES = `CREATE TABLE runs (id integer, phase text, status text, started_at timestamp NULL, posts integer, comments integer);
  CREATE TABLE engagements (id integer, run_id integer, platform text, kind text, created_at timestamp NULL);
  CREATE TABLE posts (id integer, run_id integer, platform text, status text, scheduled_at timestamp NULL);
  INSERT INTO posts VALUES (1, 1, 'x', 'failed', NULL);`;

/** Relays a connection to the server, counts its round trips, and may cut it at the first packet that holds `cutAt`. */
async function relay(port, cutAt) {
  const counts = { trips: 0 };
  const listener = createServer((client) => {
    const server = connect(port, "127.0.0.1");
    let isWaiting = false;
    client.on("data", (data) => {
      if (cutAt && data.includes(cutAt)) return [client, server].map((socket) => socket.destroy());
      if (!isWaiting) counts.trips++;
      isWaiting = true;
      server.write(data);
    });
    server.on("data", (data) => {
      isWaiting = false;
      client.write(data);
    });
    for (const [from, to] of [
      [client, server],
      [server, client],
    ])
      from.on("error", () => {}).on("close", () => to.destroy());
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => listener.close());
  return Object.assign(counts, { port: listener.address().port });
}

async function openPostgres(url) {
  const client = new Client(url);
  await client.connect();
  return client;
}

function failures(server) {
  const isPostgres = server.engine === "postgres";
  async function source(config = "") {
    const [w, database] = [workspace({ schema: null, config: null }), await server.database(TABLES)];
    w.write("supervise.toml", config);
    const run = async (url, args = [], env = {}) => {
      const result = await w.start(["--db", url, ...args], { env: { HOME: w.dir, ...env } }).done;
      expect(result.stdout + result.stderr).not.toContain("s3cret");
      return result;
    };
    return { w, run, ...database };
  }

  test("each way of not getting in names its cause and the next step, and resolves nothing", async () => {
    const { w, run, url, name } = await source();
    expect((await run(url)).status).toBe(1);
    const before = readFileSync(w.path("supervise.checks.db"));
    expect(before.includes("s3cret")).toBe(false);
    const strict = isPostgres ? "sslmode=require" : "ssl-mode=REQUIRED";
    for (const [wrong, cause] of [
      [url.replace(server.port, await freePort()), /ECONNREFUSED.*check the host and the port/],
      [url.replace("s3cret", "s3cret2"), /check the user and the password/],
      [url.replace(/:s3cret[^@]*/, ""), /check the user and the password/],
      [url.replace(name, "typo"), /typo.*check the database's name/],
      [`${url}?${strict}`, /check the server's TLS/],
      [url.replace(server.port, (await relay(server.port, "concat_ws")).port), /was lost midway/],
      [decodeURIComponent(url), /URL is not valid.*percent-encoded/],
    ]) {
      expectRefusal(await run(wrong, ["--adopt"]), cause);
    }
    expect(readFileSync(w.path("supervise.checks.db")).equals(before)).toBe(true);
  });

  test("a user with SELECT alone is enough, and one without it is told so", async () => {
    const { run, url, sql, name } = await source();
    const user = isPostgres ? "watcher" : "watcher@'127.0.0.1'";
    await sql(
      `CREATE USER ${user} ${isPostgres ? "PASSWORD" : "IDENTIFIED BY"} '${PASSWORD}'; GRANT SELECT ON runs TO ${user}; GRANT SELECT ON engagements TO ${user}`,
    );
    const watcher = url.replace("admin", "watcher");
    expectRefusal(await run(watcher), new RegExp(`posts in .*${name}.*grant this user SELECT`));
    await sql(
      `ALTER TABLE posts ADD token text; GRANT SELECT (id, run_id, platform, status, scheduled_at) ON posts TO ${user}`,
    );
    expect((await run(watcher)).stdout).toContain("findings=1");
    if (!isPostgres) return;
    await sql("CREATE SCHEMA closed");
    expectRefusal(await run(`${watcher}?schema=closed`, ["--adopt"]), /no such schema.*GRANT USAGE/);
    expect((await run(`${watcher}?schema=public`, ["--adopt", "--dry-run"])).status).toBe(1);
    await sql("ALTER TABLE posts ENABLE ROW LEVEL SECURITY");
    expectRefusal(await run(watcher), /row-level security.*BYPASSRLS/);
  });

  test("a mapping that passes the time limit is status 2", async () => {
    const { run, url } = await source(
      `[source]\ntimeout = "1s"\nposts = "SELECT * FROM posts WHERE ${isPostgres ? "pg_sleep(30) IS NOT NULL" : "sleep(30 + id) = 0"}"`,
    );
    expectRefusal(await run(url), /source\.posts.*time limit of 1s.*source\.timeout/);
  });

  test("a table that stays locked is not blamed on the SELECT", async () => {
    const { run, url, sql } = await source();
    await sql(isPostgres ? "BEGIN; LOCK posts" : "LOCK TABLES posts WRITE");
    expectRefusal(await run(url), /posts.*stayed locked.*try again/);
  });

  test("in a custom check, :now compares with a zoneless time in source.timezone, and with an exact one", async () => {
    const [wall, instant] = isPostgres ? ["timestamp", "timestamptz"] : ["datetime", "timestamp NULL"];
    const { run, url, sql } = await source(`[source]\ntimezone = "Asia/Kolkata"
      [custom.c]\nsql = "SELECT id AS target, 'due' AS text, :now AS at FROM dates WHERE coalesce(wall < :now, exact < :now)"`);
    await sql(`${isPostgres ? "SET TimeZone = 'UTC'" : "SET time_zone = '+00:00'"};
      CREATE TABLE dates (id integer, wall ${wall}, exact ${instant});
      INSERT INTO dates VALUES (1, '2026-09-18 17:29', NULL), (2, '2026-09-18 17:31', NULL),
        (3, NULL, '2026-09-18 11:59'), (4, NULL, '2026-09-18 12:01')`);
    const { stdout } = await run(url, ["--check", "c", "--now", "2026-09-18T12:00Z", "--format", "json"]);
    expect(targets(JSON.parse(stdout))).toEqual(["1", "3"]);
  });

  test("an accented id is looked for in a Latin-1 table", async () => {
    const { run, url, sql, name } = await source("[source]\nruns = false\nengagements = false");
    const latin = `${name}_latin`;
    await sql(
      `CREATE DATABASE ${latin} ${isPostgres ? "ENCODING LATIN1 TEMPLATE template0" : "CHARSET latin1"}`,
    );
    const address = url.replace(name, latin);
    const owner = await (isPostgres ? openPostgres : openMysql)(address);
    await owner.query("CREATE TABLE posts AS SELECT 'x' AS platform, 'failed' AS status");
    await owner.query("ALTER TABLE posts ADD id varchar(9) DEFAULT 'café'");
    await owner.end();
    await run(address);
    expect((await run(address, ["show", "post/café"])).stdout).toMatch(/status\W+failed/);
  });

  if (!isPostgres)
    test("|| is refused, since it would give every row one target", async () => {
      const { run, url } = await source(
        `[custom.c]\nsql = "SELECT 'post/' || id AS target, 'a' AS text FROM posts"`,
      );
      expect(await run(url)).toMatchObject({ status: 2, stderr: expect.stringContaining("write CONCAT") });
    });

  if (isPostgres)
    test("a query that the server cancels is not blamed on the time limit", async () => {
      const { run, url, sql } = await source(
        `[source]\nposts = "SELECT * FROM posts WHERE cancel() IS NOT NULL"`,
      );
      await sql(
        "CREATE FUNCTION cancel() RETURNS void LANGUAGE sql AS 'SELECT pg_cancel_backend(pg_backend_pid()); SELECT pg_sleep(30)'",
      );
      expectRefusal(await run(url), /user request; check the server/);
    });

  test("the password may be in the engine's variable or file, and no scheduler's entry holds it", async () => {
    const { w, run, url } = await source();
    const bare = url.replace(/:s3cret[^@]*/, "");
    expect((await run(bare, [], { PGPASSWORD: PASSWORD, MYSQL_PWD: PASSWORD })).status).toBe(1);
    w.write(".pgpass", `*:*:*:admin:${PASSWORD}\n`);
    w.write(".my.cnf", `[client]\npassword = "${PASSWORD}"\n`);
    chmodSync(w.path(".pgpass"), 0o600);
    expect(await run(bare)).toMatchObject({ status: 1, stderr: "" });
    expect(await run(url, ["schedule", "cron"])).toMatchObject({
      stdout: expect.stringContaining(bare),
      stderr: expect.stringContaining(isPostgres ? "~/.pgpass" : "~/.my.cnf"),
    });
  });

  test("the ledger is beside the config, and bound to the address and not the user", async () => {
    const { w, run, url } = await source();
    await run(url);
    expect((await run(url.replace(/^\w+/, isPostgres ? "postgresql" : "mariadb"))).status).toBe(1);
    expectRefusal(
      await run((await server.database(TABLES)).url),
      /belongs to the database \w+:\/\/localhost:\d+\/app/,
    );
    expect(w.files()).toEqual(["supervise.checks.db", "supervise.toml"]);
    expectRefusal(workspace({ schema: null, config: null }).cli(["--db", url]), /pass --ledger/);
  });

  test("a run takes under 30 round trips", async () => {
    const { run, url } = await source('[checks.missed-run]\nphases = { a = "0 9 * * *" }');
    const counts = await relay(server.port);
    expect((await run(url.replace(server.port, counts.port))).status).toBe(1);
    expect(counts.trips).toBeLessThan(30);
  });
}

describeOn("postgres", failures);
describeOn("mysql", failures);

test("a SQLite run loads neither driver, and another kind of URL is refused", () => {
  const w = workspace();
  w.write("loaded.cjs", 'process.on("exit", () => console.error(Object.keys(require.cache).join()))');
  expect(w.cli([], { node: ["-r", "./loaded.cjs"] }).stderr).toMatch(
    /^(?!.*node_modules\/(?:pg|mysql2)).*better-sqlite3/,
  );
  expectRefusal(w.cli(["--db", "mongodb://me:s3cret@db.example/app"]), /^(?!.*s3cret).*mongodb:\/\/ URL/);
});
