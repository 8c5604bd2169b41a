import { spawn } from "node:child_process";
import { chmodSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { at, expectRefusal, ROOT, watch, workspace } from "../support/workspace";

function writer(w, script) {
  const open = `const db = new (require("better-sqlite3"))(${JSON.stringify(w.path("app.db"))});`;
  return watch(spawn(process.execPath, ["-e", open + script], { cwd: ROOT }));
}

test.each(["delete", "wal"])(
  "beside a writer in %s mode there is no false mismatch, and it sees no error",
  async (mode) => {
    const w = workspace({ runs: [{ comments: 0 }] });
    w.sql(`PRAGMA journal_mode = ${mode}`);
    const { child, done, output } = writer(
      w,
      `const commit = db.transaction(() => db.exec(\`UPDATE runs SET comments = comments + 1;
       INSERT INTO engagements (run_id, platform, kind, created_at) VALUES (1, 'x', 'comment', '${at("09:00")}')\`)).immediate;
     const loop = setInterval(() => { commit(); process.stdout.write("."); }, 1);
     process.stdin.resume().on("end", () => clearInterval(loop));`,
    );
    await vi.waitFor(() => expect(output.stdout).not.toBe(""), 30_000);
    const seen = new Set();
    for (let round = 0; round < 60; round++) {
      const report = await w.run("12:00", { check: ["count-mismatch"], dry_run: true });
      expect(report.findings).toEqual([]);
      seen.add(report.seen.engagements);
      await setTimeout(10);
    }
    child.stdin.end();
    expect(await done).toMatchObject({ status: 0, stderr: "" });
    expect(seen.size).toBeGreaterThan(3);
  },
);

test("a lock of a second is waited out; past the limit nothing is recorded or resolved", async () => {
  const w = workspace({ posts: [{}] });
  const holder = new Database(w.path("app.db")).exec("BEGIN EXCLUSIVE");
  onTestFinished(() => holder.close());
  const waiting = w.start(["--now", at("12:00")]);
  await setTimeout(1000);
  holder.exec("COMMIT");
  expect((await waiting.done).stdout).toContain("findings=1");

  holder.exec("BEGIN EXCLUSIVE; DELETE FROM posts");
  expectRefusal(await w.start(["--now", at("17:00")]).done, /stayed locked/);
  holder.exec("ROLLBACK");
  expect(w.rows({ summaries: true })).toHaveLength(1);
  expect((await w.run("17:30")).findings).toMatchObject([{ state: "ongoing" }]);
});

test("the journal of a crashed writer is explained, and left to it", async () => {
  const w = workspace();
  await writer(
    w,
    `db.exec("PRAGMA cache_size = 1; BEGIN; CREATE TABLE big AS SELECT zeroblob(1e6)"); process.kill(process.pid, "SIGKILL")`,
  ).done;
  expectRefusal(w.cli([]), /a crash left unfinished/);
  expect(w.files()).toContain("app.db-journal");
});

test("a WAL source in a folder that cannot be written is explained", () => {
  const w = workspace();
  w.sql("PRAGMA journal_mode = wal");
  chmodSync(w.dir, 0o555);
  const result = w.unprivileged([]);
  chmodSync(w.dir, 0o755);
  expectRefusal(result, /WAL mode.*folder/);
});
