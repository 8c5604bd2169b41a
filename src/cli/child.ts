import { type ChildProcess, spawn } from "node:child_process";
import { constants } from "node:os";
import { codeOf } from "../errors";

const STOP_SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
const USER_SIGNALS: NodeJS.Signals[] = ["SIGUSR1", "SIGUSR2"];

/** `failure` is why it never started. */
export type Ending = { status: number; signalled: boolean } | { failure: string };

/** Runs a program on our standard streams, with no shell, and passes our signals on to it. */
export function runChild([program = "", ...args]: string[]): Promise<Ending> {
  return new Promise((resolve) => {
    let child: ChildProcess | undefined;
    let toldToStop = false;
    // The handlers stay after it ends, so that a second signal cannot keep its outcome from being recorded.
    for (const signal of [...STOP_SIGNALS, ...USER_SIGNALS]) {
      process.on(signal, () => {
        toldToStop ||= STOP_SIGNALS.includes(signal);
        child?.kill(signal);
      });
    }
    try {
      child = spawn(program, args, { stdio: "inherit" });
    } catch (error) {
      return resolve({ failure: codeOf(error) });
    }
    child.on("error", (error) => child.pid === undefined && resolve({ failure: codeOf(error) }));
    child.on("exit", (status, signal) =>
      resolve({
        status: signal ? 128 + constants.signals[signal] : (status ?? 1),
        signalled: toldToStop || signal !== null,
      }),
    );
  });
}
