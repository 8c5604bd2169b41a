import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });

// One CommonJS file per door: Node starts that faster than a tree of modules.
const { metafile } = await build({
  entryPoints: { launch: "src/cli/launch.ts", cli: "src/cli/main.ts", index: "src/index.ts" },
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  external: ["better-sqlite3", "@modelcontextprotocol/server"],
  supported: { "dynamic-import": false },
  minifyWhitespace: true,
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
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

// Compile every function now, then restore the flag: V8 refuses bytecode saved under other flags.
const { BYTECODE, compileCli } = await import("./dist/launch.js");
setFlagsFromString("--no-lazy");
const script = compileCli();
setFlagsFromString("--lazy");
writeFileSync(BYTECODE, script.createCachedData());
