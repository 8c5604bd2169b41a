import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { workspace } from "../support/workspace";

// util-linux's script lends the command a terminal.
const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");

test.runIf(hasScript)(
  "after a second, progress shows on a terminal and is wiped, and never shows in a pipe",
  () => {
    const w = workspace({ posts: [{}] });
    w.write("slow.cjs", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);");
    const { stdout } = w.shell(`TERM=xterm script -qec '"$NODE" -r ./slow.cjs "$BIN"' /dev/null < /dev/null`);
    expect(stdout).toMatch(/\ds checking pacing….*\[K.*1 new/s);
    expect(w.cli([], { node: ["-r", "./slow.cjs"] })).toMatchObject({
      stdout: expect.not.stringContaining("…"),
      stderr: "",
    });
  },
);
