import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { BUILT_IN_CHECKS } from "../src/config/suites";
import { ROOT, workspace } from "./support/workspace";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((page) => `docs/${page}`)];
const blocks = (language) =>
  PAGES.flatMap((page) =>
    [...read(page).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, text]) => text),
  );

test("every file in checks/ is in a suite", () => {
  expect(
    readdirSync(join(ROOT, "checks"))
      .filter((name) => name !== "shared")
      .sort(),
  ).toEqual(BUILT_IN_CHECKS.map(({ name }) => `${name}.ts`).sort());
});

test.each(BUILT_IN_CHECKS)(
  "$name has its cases, and its rule, settings and example in the docs",
  ({ name, settings = {} }) => {
    expect(read(`test/checks/${name}.test.ts`)).toContain(`testCheck("${name}"`);
    const section = read("docs/checks.md")
      .split(/^#+ /m)
      .find((part) => part.startsWith(`${name}\n`));
    expect(section).toMatch(/\n\n\S.*\n\n> \S/s);
    for (const setting of Object.keys(settings)) expect(section).toContain(`\`${setting}\``);
  },
);

test("every command has an example in its help, and is in the docs with its options", () => {
  const w = workspace();
  const commands = w
    .cli(["--help"])
    .stdout.split("Commands:")[1]
    .match(/^ {2}[a-z][a-z-]+(?= )/gm)
    .map((word) => word.trim());
  expect(commands).toContain("once");
  for (const command of commands.filter((word) => word !== "help")) {
    const { status, stdout } = w.cli([command, "--help"]);
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(new RegExp(`Example:.*supervise ${command === "run" ? "" : command}`, "s")),
    ]);
    for (const word of [`supervise ${command}`, ...stdout.match(/(?<=^ {2})--[a-z-]+/gm)])
      expect(read("docs/commands.md")).toContain(`\`${word}`);
  }
});

test("every config in the docs is valid", () => {
  const w = workspace();
  for (const config of blocks("toml")) {
    w.write("supervise.toml", config);
    expect(w.cli(["list-checks", "--ledger", "none.db"]).stderr).toContain("there is no ledger");
  }
});

test("the documented record-checks call gives the documented receipt", () => {
  const [input, receipt] = ['"findings": [', '"recorded": 2'].map((mark) =>
    blocks("json").find((text) => text.includes(mark)),
  );
  expect(workspace().json(["record-checks"], { input })).toMatchObject({
    ...JSON.parse(receipt),
    rows: [{ outcome: "recorded" }],
  });
});

test("every link between pages leads somewhere", () => {
  for (const page of PAGES) {
    for (const [, path, anchor] of read(page).matchAll(/\]\((?!http|\[)([^)#]*)#?([^)]*)\)/g)) {
      const file = path ? join(dirname(page), path) : page;
      expect(existsSync(join(ROOT, file)), `${page} → ${file}`).toBe(true);
      if (anchor)
        expect(
          read(file).toLowerCase().replace(/[',?]/g, "").replaceAll(" ", "-"),
          `${page} → ${anchor}`,
        ).toContain(`#-${anchor}\n`);
    }
  }
});
