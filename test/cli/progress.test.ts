import { expect, test } from "vitest";
import { hasScript } from "../support/processes";
import { workspace } from "../support/workspace";

test.runIf(hasScript)(
  "after a second, progress shows on a terminal and is wiped, and never shows in a pipe",
  () => {
    const w = workspace({ posts: [{}] });
    w.write("slow.cjs", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);");
    const { stdout } = w.shell(`TERM=xterm script -qec '"$NODE" -r ./slow.cjs "$BIN"' /dev/null < /dev/null`);
    expect(stdout).toMatch(/\ds reading runs….*\[K.*1 new/s);
    expect(w.cli([], { node: ["-r", "./slow.cjs"] })).toMatchObject({
      stdout: expect.not.stringContaining("…"),
      stderr: "",
    });
  },
);

test.runIf(hasScript).each([
  ["1", true],
  ["0", false],
])("with FORCE_COLOR=%s, a terminal has colour: %s", (value, coloured) => {
  const line = `env -u NO_COLOR TERM=xterm FORCE_COLOR=${value} script -qec '"$NODE" "$BIN"' /dev/null < /dev/null`;
  expect(
    workspace({ posts: [{}] })
      .shell(line)
      .stdout.includes("\x1b[31m"),
  ).toBe(coloured);
});
