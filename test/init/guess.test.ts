import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../support/workspace";
import { AUTOMATIONS } from "./automations";
import { PITFALLS } from "./pitfalls";

const CASES = Object.entries({ ...AUTOMATIONS, ...PITFALLS });

test.each(CASES)("init alone is right on %s", async (_name, { schema, findings }) => {
  const w = workspace({ schema, config: null });
  const { status, stdout, stderr } = w.cli(["init", "app.db", "--timezone", "UTC"]);
  expect([status, stderr]).toEqual([0, ""]);
  const config = readFileSync(w.path("supervise.toml"), "utf8");
  expect(stdout + config).not.toMatch(/hunter2|private caption/);
  const found = (await w.run()).findings.map(({ check, target }) => `${check} ${target}`);
  expect(found.sort(), config).toEqual(findings);
});

test("a log of engagements is not taken for posts too, nor an empty table on its name alone", () => {
  const w = workspace({
    config: null,
    schema: `CREATE TABLE interactions (id, platform, type, content, video_id, success, created_at);
      CREATE TABLE publication_outbox (id, description, status, error);
      INSERT INTO interactions VALUES (1, 'tiktok', 'comment', 'nice', '7', 1, '2026-09-18T09:00Z')`,
  });
  w.cli(["init", "app.db"]);
  expect(readFileSync(w.path("supervise.toml"), "utf8")).toMatch(/FROM interactions\n"""\nposts = false/);
});
