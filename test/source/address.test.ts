import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { resolveSetup } from "../../src/config/setup";
import { isUrl, withoutPassword } from "../../src/source/address";
import { expectRefusal, workspace } from "../support/workspace";

const schedule = (db: string, env = {}) =>
  workspace({ schema: null, config: null }).cli(["schedule", "cron", "--ledger", "l.db", "--db", db], {
    env,
  });

test.each([
  "jdbc:postgresql://db.example/app?user=me&password=tiger",
  "host=db.example password=tiger dbname=app",
  "Server=db.example;Uid=me;Pwd=tiger;",
  "me:tiger@tcp(db.example:3306)/app",
  " postgres://me:tiger@db.example/app",
  '"postgres://me:tiger@db.example/app"',
  "postgres:/me:tiger@db.example/app",
  "postgres://me@db.example/app?password=a&tiger",
  "postgres://me:123?a=tiger@db.example/app",
  "postgres://me:%fftiger@db.example/app",
])("%s is refused, and its password is not shown", (db) => {
  expectRefusal(schedule(db), /^(?!.*tiger).*postgres:\/\//);
});

test.each(["Password", "pwd", "pass_word", "sslpassword"])("the parameter %s is a password", (name) => {
  expect(withoutPassword(`mysql://me@db.example/app?${name}=tiger&ssl=true`)).toBe(
    "mysql://me@db.example/app?ssl=true",
  );
});

test.each(["app.db", "me@home/app.db", "./a:b@c.db", "/srv/password=1/app.db", "mysql.db"])(
  "%s is a path",
  (db) => expect(isUrl(db)).toBe(false),
);

test.each([
  ["postgres", "sslrootcert"],
  ["mysql", "ssl-ca"],
  ["mysql", "server-public-key-path"],
])("on %s, a relative %s is looked for beside the config", (engine, parameter) => {
  const w = workspace({ schema: null, config: null });
  writeFileSync(w.path("supervise.toml"), `db = "${engine}://me@db.example/app?${parameter}=a+b.pem"`);
  const { db } = resolveSetup({ config: w.path("supervise.toml") });
  expect(new URL(db).searchParams.get(parameter)).toBe(w.path("a b.pem"));
});

test("a scheduler's entry does not lose a certificate or a TLS mode in silence", () => {
  expect(schedule("postgres://me@db.example/app?sslrootcert=ca.pem").stdout).toMatch(
    /sslrootcert=\S*2F\S+2Fca\.pem/,
  );
  expect(
    schedule("postgres://me@db.example/app?sslrootcert=/ca.pem", { PGSSLMODE: "verify-full" }),
  ).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("this shell's PGSSLMODE"),
  });
});
