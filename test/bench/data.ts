import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import Database from "better-sqlite3";
import { defaultTables } from "../../src/init/default-tables";
import { END, writeHistory } from "./history";

// The built library, which can find its reader.
const { supervise } = require(resolve("dist/index.js"));

const FOLDER = resolve("node_modules/.cache/bench/data");
mkdirSync(FOLDER, { recursive: true });

export const file = (name) => resolve(FOLDER, name);

/** A database that is made on first use and then kept, with the faults that were planted in it. */
async function kept(name, make) {
  const [db, done] = [file(`${name}.db`), file(`${name}.json`)];
  if (!existsSync(done)) {
    console.error(`making ${name}…`);
    rmSync(db, { force: true });
    writeFileSync(done, JSON.stringify((await make(db)) ?? []));
  }
  return { db, planted: JSON.parse(readFileSync(done, "utf8")) };
}

export const history = (size) => kept(`history-${size}`, (db) => writeHistory(db, size));

export const fromSql = (name, sql) =>
  kept(name, (db) => void new Database(db).exec(defaultTables() + sql).close());

/** A history with the same faults in another shape. */
export async function reshaped(name, size, sql) {
  const original = await history(size);
  return kept(`${name}-${size}`, (db) => {
    copyFileSync(original.db, db);
    new Database(db).exec(`${sql}; VACUUM`).close();
    return original.planted;
  });
}

export const counting = (count) =>
  `WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < ${count - 1})`;

/** Thirty accounts, each with a failed post, and a hasty comment on every morning of ten years. */
export const troubled = () =>
  fromSql(
    "troubled",
    `${counting(30)} INSERT INTO posts (platform, account, status, error) SELECT 'x', 'brand' || (i % 30), 'failed', 'refused' FROM n;
     ${counting(60 * 3652)} INSERT INTO engagements (platform, account, kind, created_at)
     SELECT 'x', 'brand' || (i % 60 / 2), 'comment', datetime('2026-09-18 09:00', (i / 60 - 3651) || ' days', (i % 60) || ' minutes') FROM n`,
  );

/** The ledger that two real runs a day on that source leave, up to END. */
export async function ledgerOf(years) {
  const { db } = await troubled();
  return kept(`ledger-${years}`, async (ledger) => {
    for (let day = years * 365; day >= 0; day--) {
      for (const hours of [5, 0]) {
        await supervise(
          { now: new Date(END - (day * 24 + hours) * 3_600_000).toISOString() },
          { db, ledger, timezone: "UTC" },
        );
      }
    }
  });
}

export function verdicts(count, run_id = "r") {
  const findings = Array.from({ length: count }, (_, n) => ({
    target: `post/${run_id}/${n}`,
    text: `link ${n} is dead`,
    detail: { status: 404 },
  }));
  return { suite: "links", run_id, day: "2026-09-18", findings };
}
