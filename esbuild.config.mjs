import { rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });

// One CommonJS file per door: Node starts that faster than a tree of modules.
await build({
  entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" },
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  external: ["better-sqlite3", "@modelcontextprotocol/server"],
  supported: { "dynamic-import": false },
  minifyWhitespace: true,
  logLevel: "warning",
});
