import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** The build leaves the CLI's bytecode here. It suits only the Node that built it. */
export const BYTECODE = join(__dirname, `cli-${process.version}-${process.arch}.bytecode`);

/** Compiling the CLI anew would take a fifth of an ordinary run. */
export function compileCli(): Script {
  const filename = join(__dirname, "cli.js");
  const source = `(function (module, require, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  return new Script(source, {
    filename,
    cachedData: existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined,
  });
}

export function launch(args: string[]): Promise<void> {
  const cli = { exports: {} as typeof import("./main") };
  compileCli().runInThisContext()(cli, require, __dirname);
  return cli.exports.main(args);
}
