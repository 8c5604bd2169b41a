import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

// Compiling the CLI anew would take a quarter of an ordinary run, so the build saves its bytecode.
// That suits only the Node that built it; any other compiles as usual.
const BYTECODE = join(__dirname, `cli-${process.version}-${process.arch}.bytecode`);

export async function launch(args: string[]): Promise<Script> {
  const filename = join(__dirname, "cli.js");
  const source = `(function (module, require, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, {
    filename,
    cachedData: existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined,
  });
  const cli = { exports: {} as typeof import("./main") };
  script.runInThisContext()(cli, require, __dirname);
  await cli.exports.main(args);
  return script;
}

/** For the build: runs a command and, however it ends, saves the bytecode of all that it used. */
export async function rehearse(args: string[]): Promise<void> {
  writeFileSync(BYTECODE, (await launch(args)).createCachedData());
  process.exitCode = 0;
}
