import { deepStrictEqual } from "node:assert";
import { copyFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { file } from "./data";
import { command, NOW, run } from "./measure";

export const CORE = ["--check", "pacing,failed-post,count-mismatch"];

export function config(name, text) {
  writeFileSync(file(`${name}.toml`), text);
  return ["--config", file(`${name}.toml`)];
}

export const findingsOf = (job) =>
  JSON.parse(run({ ...job, argv: [...job.argv, "--format", "json"] }, { stdout: "pipe" }).stdout).findings;

/** No time counts until the findings are the planted ones. */
export function audit({ db, planted }, ...args) {
  const job = command("--db", db, "--now", NOW, "--since", "all", ...args);
  deepStrictEqual(
    findingsOf(job)
      .map(({ check, target }) => `${check} ${target}`)
      .sort(),
    planted.toSorted(),
  );
  return job;
}

export function baseline({ db, planted }) {
  const job = { argv: ["sqlite3", "-readonly", db, `.read '${resolve("test/bench/baseline.sql")}'`] };
  deepStrictEqual(run(job, { stdout: "pipe" }).stdout.trim().split("\n").length, planted.length);
  return job;
}

let savedLedgers = 0;

/** A five o'clock run, on a ledger that has seen a run ten days ago, yesterday's and noon's: a full window. */
export function scheduled({ db }, ...args) {
  const job = command("--db", db, ...args);
  job.before();
  for (const now of ["2026-09-08T12:00Z", "2026-09-17T17:00Z", "2026-09-18T12:00Z"])
    run({ argv: [...job.argv, "--now", now] });
  const saved = file(`saved-${savedLedgers++}.checks.db`);
  copyFileSync(job.ledger, saved);
  return { argv: [...job.argv, "--now", NOW], before: () => copyFileSync(saved, job.ledger) };
}
