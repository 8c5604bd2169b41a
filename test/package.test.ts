import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, ROOT, workspace } from "./support/workspace";

const CONSUMER = `import { type Receipt, recordChecks, SuperviseError, supervise } from "supervise-automation";
const report = await supervise({ fail_on: "never" });
const receipt: Receipt = recordChecks({ suite: "links", run_id: "r", day: report.day, findings: [] });
try {
  // @ts-expect-error The types know the severities.
  recordChecks({ suite: "links", run_id: "r", day: report.day, findings: [{ target: "a", text: "b", severity: "fatal" }] });
} catch (error) {
  console.log(report.findings.length, receipt.recorded, error instanceof SuperviseError && error.code);
}`;

test("the tarball holds only what runs, and works with its declared dependencies alone", () => {
  const w = workspace({ posts: [{}] });
  const run = (program, args, cwd = w.dir) =>
    execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
  // Packing in place would rebuild dist/ under the other tests.
  const { scripts: _scripts, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const part of ["bin", "dist", "src", "fixtures", "README.md", "LICENSE"])
    cpSync(join(ROOT, part), w.path(`copy/${part}`), { recursive: true });
  w.write("copy/package.json", JSON.stringify(manifest));
  const tarball = w.path(`copy/${run("npm", ["pack", "--silent"], w.path("copy")).trim()}`);
  for (const file of run("tar", ["-tzf", tarball]).trim().split("\n"))
    expect(file).toMatch(/^package\/(bin\/|dist\/|package\.json|README\.md|LICENSE)/);

  const installed = w.path(`node_modules/${manifest.name}`);
  mkdirSync(installed, { recursive: true });
  run("tar", ["-xzf", tarball, "--strip-components=1"], installed);
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(w.path(`node_modules/${name}`)), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), w.path(`node_modules/${name}`));
  }
  expect(run(process.execPath, [join(installed, manifest.bin.supervise), "--fail-on", "never"])).toContain(
    "findings=1",
  );

  w.write("consumer.mts", CONSUMER);
  const compiled = spawnSync(
    join(ROOT, "node_modules/.bin/tsc"),
    ["--strict", "--module", "nodenext", "--target", "es2022", "consumer.mts"],
    { cwd: w.dir, encoding: "utf8" },
  );
  expect([compiled.stdout, compiled.status]).toEqual(["", 0]);
  expect(run(process.execPath, ["consumer.mjs"])).toBe("1 1 invalid_input\n");
});

test.each([
  [
    "missing",
    "12.0.0",
    "throw new Error('Could not locate the bindings file. Tried:\\n → a\\n → b')",
    /bindings file/,
  ],
  ["for a newer Node", "13.0.0", "process.kill(process.pid, 'SIGSEGV')", /needs Node 22/],
])("an addon that is %s gets its remedy, and init leaves no file", (_name, version, source, cause) => {
  const w = workspace({ schema: null, config: null });
  for (const part of ["bin", "dist", "package.json"])
    cpSync(join(ROOT, part), w.path(`copy/${part}`), { recursive: true });
  mkdirSync(w.path("copy/node_modules/better-sqlite3"), { recursive: true });
  w.write("copy/node_modules/better-sqlite3/package.json", JSON.stringify({ version }));
  w.write("copy/node_modules/better-sqlite3/index.js", source);
  w.write("copy/node20.js", 'Object.defineProperty(process.versions, "node", { value: "20.0.0" })');
  const result = w.shell('"$NODE" -r ./copy/node20.js copy/bin/supervise.js init app.db');
  expectRefusal(result, cause);
  expect([result.stderr, w.files()]).toEqual([expect.stringContaining("npm install"), ["copy"]]);
});
