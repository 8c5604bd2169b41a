import type { ChildProcess } from "node:child_process";
import { type ErrorCode, messageOf, SuperviseError } from "../common/errors";
import { progress } from "../common/progress";
import { unreadable } from "../source/session";
import { formatDuration, SECOND } from "../time/duration";
import type { Job, JobName, JobResult } from "./jobs";

export type Reply =
  | { type: "begun" }
  | { type: "progress"; activity: string; done: number | undefined }
  | { type: "result"; result: unknown }
  | { type: "failure"; code: ErrorCode | undefined; message: string; cause: unknown };

/** A child that has finished waits this long for another job, which saves starting Node again. */
const IDLE_LIFE = 10 * SECOND;

let spare: { child: ChildProcess; retirement: NodeJS.Timeout } | undefined;

/**
 * Runs a job in a child process. There it cannot disturb a caller's own locks on the source, and it can be
 * ended, which is the only way to interrupt a query.
 */
export async function readInChild<Name extends JobName>(job: Job<Name>): Promise<JobResult<Name>> {
  const child = takeSpare() ?? (await startChild());
  const reply = await ask(child, job);
  keepSpare(child);
  if (reply.type === "result") return reply.result as JobResult<Name>;
  throw reply.code ? new SuperviseError(reply.code, reply.message, { cause: reply.cause }) : reply.cause;
}

async function startChild(): Promise<ChildProcess> {
  const { fork } = await import("node:child_process");
  const child = fork(require.resolve("#reader"), [String(process.pid)], {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  // Between jobs, an error only means that the child is no longer connected.
  return child.on("error", () => {});
}

function ask(child: ChildProcess, job: Job): Promise<Extract<Reply, { type: "result" | "failure" }>> {
  const { path, configName, timeout } = job.source;
  return new Promise((resolve, reject) => {
    let activity = `reading ${path}`;
    let limit: NodeJS.Timeout | undefined;
    const ticker = setInterval(() => progress(activity), SECOND);
    const stopListening = (): void => {
      clearTimeout(limit);
      clearInterval(ticker);
      child.off("message", onReply).off("error", onError).off("exit", onExit);
    };
    const abandon = (message: string): void => {
      stopListening();
      child.kill("SIGKILL");
      reject(unreadable(message));
    };
    const onTimeout = (): void =>
      abandon(
        `${activity} passed the time limit of ${formatDuration(timeout)}; make the SELECT quicker, or raise source.timeout in ${configName}`,
      );
    const onError = (error: Error): void => abandon(`${path} could not be read: ${messageOf(error)}`);
    const onExit = (status: number | null, signal: string | null): void =>
      abandon(
        `the process ${activity} ended with ${signal ?? `status ${status}`}; check that it has enough memory`,
      );
    const onReply = (reply: Reply): void => {
      if (reply.type === "progress") {
        activity = reply.activity;
        progress(activity, reply.done);
      } else if (reply.type === "begun") {
        limit = limit?.refresh() ?? setTimeout(onTimeout, timeout);
      } else {
        stopListening();
        resolve(reply);
      }
    };
    child.on("message", onReply).on("error", onError).on("exit", onExit).send(job);
  });
}

function takeSpare(): ChildProcess | undefined {
  const child = spare?.child;
  clearTimeout(spare?.retirement);
  spare = undefined;
  return child?.connected ? child : undefined;
}

/** A spare never keeps its parent alive. During a job, the ticker does. */
function keepSpare(child: ChildProcess): void {
  takeSpare()?.kill();
  child.unref();
  child.channel?.unref();
  spare = { child, retirement: setTimeout(() => takeSpare()?.kill(), IDLE_LIFE).unref() };
}
