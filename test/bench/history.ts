import Database from "better-sqlite3";
import { defaultTables } from "../../src/init/default-tables";

export const END = Date.parse("2026-09-18T17:00:00Z");

const ACTIONS_PER_RUN = 20;
const RUNS_PER_DAY = 100;
const PLATFORMS = ["linkedin", "threads", "instagram", "x", "bluesky"];
const KINDS = ["comment", "reply", "follow"];
const WORDS =
  "plan build test measure river stone lamp orchard harbour violin paper copper window summer thé 庭園 письмо".split(
    " ",
  );

/** A seeded linear congruential generator. */
function randomBelow(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/**
 * Writes a history of forty accounts and 2,000 engagements a day that ends at END, so that a larger one is
 * a longer one. Returns the faults that it planted, as "check target".
 */
export function writeHistory(path, engagements) {
  const below = randomBelow(engagements);
  const statements = defaultTables().split(";");
  const create = (what) => statements.filter((statement) => statement.includes(`CREATE ${what}`)).join(";");
  const db = new Database(path).exec(`PRAGMA journal_mode = OFF; ${create("TABLE")}; BEGIN`);
  const insert = (table: string, columns: string): Database.Statement =>
    db.prepare(`INSERT INTO ${table} (${columns}) VALUES (${columns.replace(/\w+/g, "?")})`);
  const addRun = insert("runs", "phase, status, started_at, finished_at, comments, replies, follows, posts");
  const addEngagement = insert("engagements", "run_id, platform, account, kind, target, created_at");
  const addPost = insert(
    "posts",
    "run_id, platform, account, status, caption, scheduled_at, published_at, external_id, error",
  );
  const iso = (time) => new Date(time).toISOString();
  const planted = [];

  // Runs of different accounts overlap, and rows are written in order of time.
  let waiting = [];
  const writeUntil = (time) => {
    for (const { at, hasty, row } of waiting.filter(({ at }) => at < time).sort((a, b) => a.at - b.at)) {
      const { lastInsertRowid } = addEngagement.run(...row, iso(at));
      if (hasty) planted.push(`pacing engagement/${lastInsertRowid}`);
    }
    waiting = waiting.filter(({ at }) => at >= time);
  };

  const runs = engagements / ACTIONS_PER_RUN;
  for (let run = 1; run <= runs; run++) {
    const start = END - 7_200_000 - ((runs - run) * 86_400_000) / RUNS_PER_DAY;
    const profile = [run, PLATFORMS[run % 5], `brand${run % 40}`];
    writeUntil(start);
    const claims = [0, 0, 0, 0];
    for (let action = 0, at = start, kind = 0; action < ACTIONS_PER_RUN; action++) {
      const hasty = action > 0 && below(500) === 0;
      at += 1000 * (hasty ? 20 + below(100) : 120 + below(120));
      if (!hasty) kind = below(3);
      claims[kind]++;
      waiting.push({
        at,
        hasty,
        row: [...profile, KINDS[kind], `https://example.com/${profile[1]}/${run}/${action}`],
      });
    }
    for (const when of [iso(start + 60_000), iso(start + 120_000)]) {
      const caption = Array.from({ length: 24 }, () => WORDS[below(WORDS.length)]).join(" ");
      if (below(runs) < 6) {
        planted.push(
          `failed-post post/${addPost.run(...profile, "failed", caption, when, null, null, "upload refused").lastInsertRowid}`,
        );
      } else addPost.run(...profile, "published", caption, when, when, `id${run}-${claims[3]++}`, null);
    }
    if (below(200) === 0) {
      claims[0]++;
      planted.push(`count-mismatch run/${run}`);
    }
    addRun.run(`engage-${profile[2]}`, "ok", iso(start), iso(start + 4_860_000), ...claims);
  }
  writeUntil(END);
  db.exec(`${create("INDEX")}; COMMIT`).close();
  return planted;
}
