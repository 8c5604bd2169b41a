import { type ChildProcess, spawn } from "node:child_process";

// Two small processes that stand by while a command runs. Each waits on a pipe, and so ends when we do.

function startHelper(script: string, args: string[], detached: boolean): ChildProcess {
  const helper = spawn("/bin/sh", ["-c", script, ...args], { stdio: ["pipe", "ignore", "ignore"], detached });
  helper.stdin.on("error", () => {});
  return helper.on("error", () => {});
}

/** SIGKILL cannot be caught and passed on. So if the pipe closes with no line in it, this kills the family. */
export function startGuard(mark: string): ChildProcess {
  return startHelper(
    'read line || exec "$0" "$@"',
    [process.execPath, require.resolve("#orphans"), mark],
    true,
  );
}

/** Dies of a signal that is sent to our whole process group, as Ctrl-C is, and so tells it from one to us alone. */
export function startWitness(): ChildProcess {
  return startHelper("ulimit -c 0; read line", [], false);
}

export function dismiss(helper: ChildProcess): void {
  helper.stdin?.end("\n");
}
