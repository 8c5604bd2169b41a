import { copyFileSync, cpSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { receiver } from "../support/receiver";
import { expectRefusal, workspace } from "../support/workspace";

test("another database is refused with both names and both remedies, and nothing changes", () => {
  const w = workspace({ posts: [{}] });
  copyFileSync(w.path("app.db"), w.path("app.bak"));
  w.cli([]);
  const before = readFileSync(w.path("app.checks.db"));
  expectRefusal(w.cli(["--db", "app.bak"]), /database .*app\.db, .*app\.bak; .*--ledger.*--adopt/);
  expect(w.json(["--db", "app.bak", "--dry-run"]).notes.join()).toContain("would be refused");
  expect(readFileSync(w.path("app.checks.db")).equals(before)).toBe(true);
  expect(w.cli(["--db", "app.bak", "--adopt"]).status).toBe(1);
  expectRefusal(w.cli([]), /belongs to the database .*app\.bak/);
});

test("a second client's config is refused, and its receiver hears nothing of the first", async () => {
  const hook = await receiver();
  const w = workspace({ posts: [{}] });
  w.cli([]);
  w.write("other.toml", `db = "app.db"\n${hook.config}`);
  expectRefusal(await w.start(["--config", "other.toml"]).done, /config .*supervise\.toml, .*other\.toml/);
  expect(hook.accepted).toMatchObject([
    { findings: [], errors: [expect.not.stringContaining("supervise.toml")] },
  ]);
  expectRefusal(w.shell("mkdir away; cd away; supervise --db ../app.db"), /this run has none/);
  expectRefusal(w.cli(["schedule", "cron", "--adopt"]), /--adopt would let/);
});

test("a first config, a link to the same file and a move of the whole folder need nothing", () => {
  const [w, moved] = [workspace({ config: null }), workspace({ schema: null, config: null })];
  w.cli(["--db", "app.db"]);
  w.configure("");
  symlinkSync("app.db", w.path("link.db"));
  expect(w.cli(["--db", "link.db", "--ledger", "app.checks.db"]).status).toBe(0);
  cpSync(w.dir, moved.dir, { recursive: true });
  expect(moved.json([])).toMatchObject({ exit_status: 0, last_run: expect.any(String) });
});
