import { copyFileSync, writeFileSync } from "node:fs";
import { defaultTables } from "../../src/init/default-tables";
import { counting, file, fromSql, history, ledgerOf, reshaped, troubled, verdicts } from "./data";
import { audit, CORE, config, scheduled } from "./jobs";
import { command, compare, NOW, run } from "./measure";

const SIZE = 1_000_000;
const retimed = (
  type,
  value,
) => `DROP INDEX engagements_created_at; ALTER TABLE engagements RENAME created_at TO old;
  ALTER TABLE engagements ADD created_at ${type}; UPDATE engagements SET created_at = ${value};
  ALTER TABLE engagements DROP old; CREATE INDEX engagements_created_at ON engagements (created_at)`;

const SHAPES = {
  "no indexes": {
    sql: [...defaultTables().matchAll(/CREATE INDEX (\w+)/g)]
      .map(([, name]) => `DROP INDEX ${name}`)
      .join(";"),
  },
  "epoch milliseconds": { sql: retimed("INTEGER", "unixepoch(old) * 1000") },
  "epoch digits as text": { sql: retimed("TEXT", "unixepoch(old)") },
  "times with offsets": { sql: retimed("TEXT", "datetime(old, '-4 hours') || '-04:00'") },
  "local times": { sql: retimed("TEXT", "datetime(old)"), toml: '[source]\ntimezone = "Atlantic/Reykjavik"' },
  "a mapping with a join": {
    sql: `CREATE TABLE channels (id INTEGER PRIMARY KEY, platform, name);
      INSERT INTO channels SELECT DISTINCT substr(account, 6), platform, account FROM engagements;
      ALTER TABLE engagements ADD channel_id INTEGER; UPDATE engagements SET channel_id = substr(account, 6);
      ALTER TABLE engagements DROP platform; ALTER TABLE engagements DROP account`,
    toml: `[source]\nengagements = "SELECT e.*, c.platform, c.name AS account FROM engagements e JOIN channels c ON c.id = e.channel_id"`,
  },
};

export async function shapes() {
  const sources = [["the default shape", await history(SIZE), []]];
  for (const [name, { sql, toml = "" }] of Object.entries(SHAPES)) {
    const slug = name.replaceAll(" ", "-");
    sources.push([name, await reshaped(slug, SIZE, sql), config(slug, toml)]);
  }
  const each = (job) =>
    Object.fromEntries(sources.map(([name, source, args]) => [name, job(source, ...args)]));
  compare("A scheduled run, 1,000,000 engagements", 7, each(scheduled));
  compare(
    "`--since all`, the three core checks",
    3,
    each((source, ...args) => audit(source, ...CORE, ...args)),
  );
}

export async function volume() {
  const batch = (count) => {
    writeFileSync(file(`verdicts-${count}.json`), JSON.stringify(verdicts(count)));
    return command("record-checks", file(`verdicts-${count}.json`));
  };
  const failures = await fromSql(
    "failures",
    `${counting(100_000)} INSERT INTO posts (platform, status, error) SELECT 'x', 'failed', 'refused ' || i FROM n`,
  );
  const queue = await reshaped(
    "captions",
    100_000,
    "UPDATE posts SET published_at = datetime('2026-09-12', id || ' seconds')",
  );
  const japanese = await reshaped(
    "japanese",
    100_000,
    `UPDATE posts SET published_at = datetime('2026-09-12', id || ' seconds'),
    caption = '今週は第' || id || '回の勉強会を開き、庭園の設計について話し合いました。次回の会場は' || id || '号室です。'`,
  );
  compare("Many findings or captions", 3, {
    "`record-checks`, 10,000 findings": batch(10_000),
    "`record-checks`, 100,000 findings": batch(100_000),
    "a run with 100,000 findings": command("--db", failures.db, "--now", NOW),
    "`lint-series`, 10,000 captions": command("lint-series", "--db", queue.db, "--now", NOW),
    "`lint-series`, 10,000 in Japanese": command("lint-series", "--db", japanese.db, "--now", NOW),
  });
}

const QUESTIONS = {
  "run --only-new": ["--now", NOW],
  "list-checks": [],
  status: ["--now", NOW],
  "show post/1": [],
  trend: ["--now", NOW],
  "trend --account brand1": ["--now", NOW],
};

export async function years() {
  const { db } = await troubled();
  const ledgers = { "one year": file("years-1.db"), "ten years": file("years-10.db") };
  copyFileSync((await ledgerOf(1)).db, ledgers["one year"]);
  copyFileSync((await ledgerOf(10)).db, ledgers["ten years"]);
  // The library wrote them, so the first piped run owes its log every event.
  for (const ledger of Object.values(ledgers)) run(command("--now", NOW, "--db", db, "--ledger", ledger));
  for (const [question, options] of Object.entries(QUESTIONS)) {
    const jobs = Object.entries(ledgers).map(([name, ledger]) => [
      name,
      command(...question.split(" "), ...options, "--db", db, "--ledger", ledger),
    ]);
    compare(`\`${question}\`, by the ledger's age`, 21, Object.fromEntries(jobs));
  }
}
