import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, workspace } from "./support/workspace";

test("the demo day gives 15 and 16, a retry adds nothing, and it ends with the README's trend", () => {
  const { dir } = workspace({ schema: null, config: null });
  const { status, stdout, stderr } = spawnSync(process.execPath, ["fixtures/demo.mjs", dir], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([0, ""]);
  const [, noon, five, retry, summaries, trend] = stdout.split("\n# ");
  expect(noon).toMatch(/findings=15 .* recorded=16 replayed=0 runs=3 engagements=17 posts=147/);
  expect(
    [/ongoing error failed-post/g, /new error .* no cover/g, /pacing .* linkedin.* 11\ds /g].map(
      (kind) => noon.match(kind).length,
    ),
  ).toEqual([11, 1, 3]);
  expect(five).toMatch(
    /new note pacing .* threads\/acme: follow .* 66s .*findings=16 .* recorded=2 replayed=15 runs=6 engagements=53 posts=148/s,
  );
  expect(retry).toContain("recorded=0 replayed=17");
  expect(summaries.match(/findings=\d+/g)).toEqual(["findings=16", "findings=15"]);
  const shown = /\$ supervise trend\n(.*?)…/s.exec(readFileSync(join(ROOT, "README.md"), "utf8"))[1];
  expect(trend).toContain(shown);
});
