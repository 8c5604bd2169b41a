import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
rmSync("dist", { recursive: true, force: true });

// One CommonJS file per process: Node starts that faster than a tree of modules.
const { metafile } = await build({
  entryPoints: {
    index: "src/index.ts",
    cli: "src/cli/main.ts",
    reader: "src/reader/child.ts",
    orphans: "src/process/kill-orphans.ts",
  },
  outdir: "dist",
  bundle: true,
  // What few commands need stays outside, so that the others do not have to parse it. valibot is a
  // dependency only for its types.
  external: [...Object.keys(dependencies).filter((name) => name !== "valibot"), "#*"],
  platform: "node",
  target: "node20",
  format: "cjs",
  supported: { "dynamic-import": false },
  legalComments: "none",
  logLevel: "warning",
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
