import { once } from "node:events";
import { constants } from "node:os";
import { Worker } from "node:worker_threads";

/** `failure` is why it never started. */
export type Ending = { status: number; signalled: boolean } | { failure: string };

// spawn reports death by a real-time signal as status 0. Only spawnSync tells them apart, so it gets a thread.
const RUN_AND_REPORT = `
const { parentPort, workerData } = require("node:worker_threads");
const { status, signal, error } = require("node:child_process").spawnSync(...workerData);
parentPort.postMessage({ status, signal, failure: error?.code });`;

/** Runs a program on our standard streams, with no shell. */
export async function launch(
  [program = "", ...args]: string[],
  options: { env: NodeJS.ProcessEnv; detached: boolean },
): Promise<Ending> {
  const workerData = [program, args, { ...options, stdio: "inherit" }];
  // Left to itself, a worker would open our streams, and make a pipe that the command shares non-blocking.
  const worker = new Worker(RUN_AND_REPORT, { eval: true, workerData, stdout: true, stderr: true });
  const [{ status, signal, failure }] = await once(worker, "message").catch((error) => [
    { failure: error.code },
  ]);
  if (failure) return { failure };
  if (status !== null) return { status, signalled: false };
  return { status: 128 + (constants.signals[signal as NodeJS.Signals] ?? 0), signalled: true };
}
