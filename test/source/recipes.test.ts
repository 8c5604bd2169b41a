import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FOREIGN } from "../support/schemas";
import { ROOT, workspace } from "../support/workspace";

const recipes = readFileSync(join(ROOT, "docs/recipes.md"), "utf8");

test.each([
  ["A Python scheduler", ["failed-post post/2", "unconfirmed-post post/4"]],
  ["A Drizzle app", ["overdue-post post/b"]],
])("the documented recipe for %s finds what was planted", async (name, planted) => {
  const [, config] = /```toml\n(.*?)```/s.exec(recipes.slice(recipes.indexOf(`## ${name}`)));
  const { findings } = await workspace({
    schema: FOREIGN[name],
    config: config.replace(/^db = .*/m, ""),
  }).run();
  expect(findings.map(({ check, target }) => `${check} ${target}`)).toEqual(planted);
});
