import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });

// One CommonJS file per door: Node starts that faster than a tree of modules.
const common = {
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  supported: { "dynamic-import": false },
  minifyWhitespace: true,
  legalComments: "none",
  logLevel: "warning",
};

await build({ ...common, entryPoints: ["src/index.ts"], external: ["better-sqlite3"] });

// Finding better-sqlite3's many small files costs a sixth of a run, so the CLI bundles them and names
// the addon outright. package.json pins the version, which keeps the two halves matched.
const { metafile } = await build({
  ...common,
  entryPoints: { launch: "src/cli/launch.ts", cli: "src/cli/main.ts" },
  alias: { bindings: "./src/cli/addon.cts" },
  external: ["*.node", "@modelcontextprotocol/server"],
  metafile: true,
});

// The bundles hold other people's code, whose licences go with it.
const bundled = new Set(
  Object.keys(metafile.inputs).flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
const licences = [...bundled].sort().map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.replace(/^.*node_modules\//, "")}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
});
writeFileSync("dist/LICENSES.txt", licences.join("\n\n"));

// A rehearsal compiles what an ordinary run uses, and no more; launch.ts starts from that bytecode.
const folder = mkdtempSync(join(tmpdir(), "supervise-build-"));
writeFileSync(join(folder, "empty.db"), "");
const rehearsal = ["--config", "fixtures/rehearsal.toml", "--db", join(folder, "empty.db")];
execFileSync(process.execPath, ["-e", `require("./dist/launch.js").rehearse(${JSON.stringify(rehearsal)})`], {
  // The user's own ledger and webhook must stay out of this.
  env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("SUPERVISE_"))),
  stdio: "pipe",
});
rmSync(folder, { recursive: true });
