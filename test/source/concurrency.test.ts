import { setTimeout } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { writer } from "../support/processes";
import { at, expectRefusal, workspace } from "../support/workspace";

test.each(["delete", "wal"])(
  "beside a writer in %s mode there is no false mismatch, and it sees no error",
  async (mode) => {
    const w = workspace({ runs: [{ comments: 0 }] });
    w.sql(`PRAGMA journal_mode = ${mode}`);
    const { child, done, output } = writer(
      w,
      `const commit = db.transaction(() => db.exec(\`UPDATE runs SET comments = comments + 1;
       INSERT INTO engagements (run_id, platform, kind, created_at) VALUES (1, 'x', 'comment', '${at("09:00")}')\`)).immediate;
     const loop = setInterval(() => { commit(); process.stdout.write("."); }, 3);
     process.stdin.resume().on("end", () => clearInterval(loop));`,
    );
    await vi.waitFor(() => expect(output.stdout).not.toBe(""), 30_000);
    // It goes on until the writer has got in between the reads, however busy the machine is.
    const seen = new Set();
    for (let round = 0; round < 30 || seen.size < 4; round++) {
      const report = await w.run("12:00", { check: ["count-mismatch"], dry_run: true });
      expect(report.findings).toEqual([]);
      seen.add(report.seen.engagements);
    }
    child.stdin.end();
    expect(await done).toMatchObject({ status: 0, stderr: "" });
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
