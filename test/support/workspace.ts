import { spawn, spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished } from "vitest";
import { lintSeries, listChecks, supervise } from "../../src/index";
import { defaultTables } from "../../src/init/default-tables";

export const ROOT = resolve(import.meta.dirname, "../..");
export const BIN = join(ROOT, "bin/supervise.js");
export const DAY = "2026-09-18";

/** "09:00" on the 18th, or "17 09:00" on the 17th of September 2026, in UTC. */
export function at(time) {
  const [clock, date = "18"] = time.split(" ").reverse();
  return new Date(`2026-09-${date.padStart(2, "0")}T${clock}Z`).toISOString();
}

const DEFAULTS = {
  runs: { phase: "publish", status: "ok", started_at: at("09:00") },
  engagements: { platform: "linkedin", account: "acme", kind: "comment" },
  posts: { platform: "instagram", account: "acme", status: "failed" },
};

export const targets = (report) => report.findings.map(({ target }) => target);
export const states = (report) => report.findings.map(({ state, target }) => `${state} ${target}`);

/** A folder with a source, a config and room for a ledger, which is removed after the test. */
export function workspace({
  schema = defaultTables(),
  config = "",
  timezone = "UTC",
  name = "w",
  ...rows
} = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), `supervise-${name}-`)));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const path = (file) => join(dir, file);
  const withDb = (file, use) => {
    const db = new Database(path(file));
    try {
      return use(db.exec("PRAGMA synchronous = OFF"));
    } finally {
      db.close();
    }
  };
  const where = { config: path("supervise.toml") };
  const spawnOptions = (env) => ({ cwd: dir, env: { ...process.env, ...env } });

  const w = {
    dir,
    path,
    where,
    files: () => readdirSync(dir).sort(),
    write: (file, content) => writeFileSync(path(file), content),
    configure: (text) => w.write("supervise.toml", `db = "app.db"\ntimezone = "${timezone}"\n${text}`),
    sql: (sql, file = "app.db") => withDb(file, (db) => db.exec(sql)),
    ledger: (sql) => withDb("app.checks.db", (db) => db.prepare(sql).all()),
    insert: (table, list) =>
      withDb("app.db", (db) =>
        db.transaction(() => {
          for (const given of list) {
            const row = { ...DEFAULTS[table], ...given };
            const names = Object.keys(row);
            db.prepare(`INSERT INTO ${table} (${names}) VALUES (${names.map(() => "?")})`).run(
              Object.values(row),
            );
          }
        })(),
      ),
    run: (time = "12:00", options = {}) => supervise({ now: at(time), ...options }, where),
    lint: (time = "12:00", options = {}) => lintSeries({ now: at(time), ...options }, where),
    rows: (query = {}) => listChecks({ limit: 0, ...query }, where).rows,
    cli: (args, { env, input, node = [] } = {}) =>
      spawnSync(process.execPath, [...node, BIN, ...args], {
        ...spawnOptions(env),
        input,
        encoding: "utf8",
        maxBuffer: 2 ** 28,
      }),
    json: (args, options) => JSON.parse(w.cli([...args, "--format", "json"], options).stdout),
    start: (args, { env } = {}) => watch(spawn(process.execPath, [BIN, ...args], spawnOptions(env))),
    /** Runs a shell script in which `supervise` is the command. */
    shell: (script) =>
      spawnSync("/bin/sh", ["-c", `supervise() { "$NODE" "$BIN" "$@"; }\n${script}`], {
        ...spawnOptions({ NODE: process.execPath, BIN }),
        encoding: "utf8",
        maxBuffer: 2 ** 28,
      }),
    /** Root ignores permissions, so under root the command runs as nobody. */
    unprivileged: (args) => {
      const script = `if (process.getuid() === 0) { process.setgid(65534); process.setuid(65534); }
        require("./dist/cli.js").main(${JSON.stringify([...args, "--config", where.config])});`;
      return spawnSync(process.execPath, ["-e", script], { cwd: publicInstall(), encoding: "utf8" });
    },
  };
  if (schema) w.sql(schema);
  if (config !== null) w.configure(config);
  for (const [table, list] of Object.entries(rows)) w.insert(table, list);
  return w;
}

/** A copy of the package that any user can read, since the checkout may be in a private folder. */
function publicInstall() {
  const dir = mkdtempSync(join(tmpdir(), "supervise-install-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  chmodSync(dir, 0o755);
  // Only version 12 of the addon needs the last two.
  const addon = ["better-sqlite3", "bindings", "file-uri-to-path"].map((name) => `node_modules/${name}`);
  for (const part of ["package.json", "dist", ...addon].filter((part) => existsSync(join(ROOT, part)))) {
    cpSync(join(ROOT, part), join(dir, part), { recursive: true, dereference: true });
  }
  return dir;
}

export function watch(child) {
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (chunk) => {
      output[stream] += chunk;
    });
  }
  onTestFinished(() => child.kill("SIGKILL"));
  const done = new Promise((resolve) =>
    child.on("close", (status, signal) => resolve({ status, signal, ...output })),
  );
  return { child, output, done };
}

/** Exit status 2, one line with the cause, and no all-clear. */
export function expectRefusal({ status, stdout, stderr }, cause) {
  expect(stderr).toMatch(cause);
  expect(stderr).toMatch(/^supervise: .*\n$/);
  expect(stdout).not.toContain("findings=0");
  expect(status).toBe(2);
}
