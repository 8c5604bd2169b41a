import { spawn, spawnSync } from "node:child_process";
import { expect, vi } from "vitest";
import { ROOT, watch } from "./workspace";

export const isRoot = process.getuid() === 0;

/** util-linux's script lends a command a terminal. */
export const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes(
  "util-linux",
);

/** The automation: a process with the source open as `db`, and a busy timeout of 2 s. */
export function writer(w, script, user) {
  const open = `const Database = require("better-sqlite3");
    new Database(":memory:");
    ${user ? `process.setgid(${user}); process.setuid(${user});` : ""}
    const db = new Database(${JSON.stringify(w.path("app.db"))}, { timeout: 2000 }).exec("PRAGMA synchronous = OFF");`;
  return watch(spawn(process.execPath, ["-e", open + script], { cwd: ROOT }));
}

/** A writer that commits every few milliseconds. Stopping it fails the test if any commit was refused. */
export async function busyWriter(w, user) {
  const script = `const insert = db.prepare("INSERT INTO posts (platform, status) VALUES ('x', 'draft')");
    const loop = setInterval(() => { insert.run(); process.stdout.write("."); }, 5);
    process.stdin.resume().on("end", () => clearInterval(loop));`;
  const { child, done, output } = writer(w, script, user);
  await until(() => output.stdout !== "");
  return async () => {
    child.stdin.end();
    expect(await done).toMatchObject({ status: 0, stderr: "" });
  };
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 });

const ps = (...args) => spawnSync("ps", args, { encoding: "utf8" }).stdout.trim();

export const isAlive = (pid) => /^[^Z]/.test(ps("-o", "state=", "-p", String(pid)));

export const childrenOf = (pid) =>
  ps("-A", "-o", "pid=,ppid=")
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number))
    .flatMap(([child, parent]) => (parent === pid ? child : []));
