import { type ChildProcess, spawn } from "node:child_process";

// Two small processes that stand by while a command runs. Each waits on a pipe, and so ends when we do.

const SIGNALS = "HUP INT QUIT TERM USR1 USR2";

function startHelper(script: string, args: string[], detached: boolean): ChildProcess {
  const helper = spawn("/bin/sh", ["-c", script, ...args], { stdio: ["pipe", "ignore", "ignore"], detached });
  helper.stdin.on("error", () => {});
  return helper.on("error", () => {});
}

/** SIGKILL cannot be caught and passed on. So if the pipe closes with no line in it, this kills the family. */
export function startGuard(mark: string): ChildProcess {
  return startHelper(
    `trap "" ${SIGNALS}; read line || exec "$0" "$@"`,
    [process.execPath, require.resolve("#orphans"), mark],
    true,
  );
}

/**
 * Stands where the command does, and dies of a signal that reached the command too: in our process group, of Ctrl-C,
 * and outside it, of a stop that systemd or another `once` sends to all that we started.
 * It is a subshell, which a signal to our children alone does not reach, so it ends with 128 plus the signal.
 */
export function startWitness(detached: boolean): ChildProcess {
  return startHelper(`ulimit -c 0; trap : ${SIGNALS}; (read line); exit $?`, [], detached);
}

export function dismiss(helper: ChildProcess): void {
  helper.stdin?.end("\n");
}
