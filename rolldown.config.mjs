import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "rolldown";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
// valibot is a dependency only for its types.
const UNBUNDLED = Object.keys(dependencies).filter((name) => name !== "valibot");

const PROCESSES = {
  index: "src/index.ts",
  cli: "src/cli/main.ts",
  reader: "src/reader/child.ts",
  orphans: "src/process/kill-orphans.ts",
};

/** The bundles hold other people's code, whose licences go with it. The CLI's hold all that the others do. */
const licences = {
  name: "licences",
  generateBundle(_options, bundle) {
    const files = Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds);
    const folders = new Set(files.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
    const texts = [...folders].sort().map((folder) => {
      const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
      return `${folder.replace(/^.*node_modules\//, "")}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
    });
    this.emitFile({ type: "asset", fileName: "LICENSES.txt", source: texts.join("\n\n") });
  },
};

// CommonJS, in one file per process: Node starts that faster than a tree of modules.
export default defineConfig(
  Object.entries(PROCESSES).map(([name, file], index) => ({
    input: { [name]: file },
    platform: "node",
    external: (id) => id.startsWith("#") || UNBUNDLED.some((other) => `${id}/`.startsWith(`${other}/`)),
    transform: { target: "node20" },
    plugins: name === "cli" ? [licences] : [],
    output: {
      dir: "dist",
      cleanDir: index === 0,
      format: "cjs",
      strict: true,
      comments: false,
      // What the CLI imports on demand goes into files of its own, which a scheduled run need not parse.
      codeSplitting: name === "cli" && { groups: [{ name: "start", tags: ["$initial"] }] },
      chunkFileNames: "cli-[name].js",
      dynamicImportInCjs: false,
    },
  })),
);
