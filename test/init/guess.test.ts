import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../support/workspace";
import { AUTOMATIONS } from "./automations";

test.each(Object.entries(AUTOMATIONS))("init alone is right on %s", async (_name, { schema, findings }) => {
  const w = workspace({ schema, config: null });
  const { status, stdout, stderr } = w.cli(["init", "app.db", "--timezone", "UTC"]);
  expect([status, stderr]).toEqual([0, ""]);
  const config = readFileSync(w.path("supervise.toml"), "utf8");
  expect(stdout + config).not.toMatch(/hunter2|private caption/);
  const found = (await w.run()).findings.map(({ check, target }) => `${check} ${target}`);
  expect(found.sort(), config).toEqual(findings);
});
