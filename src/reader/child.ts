// The child process that reads a source. apart.ts starts it, and ends it when a job runs too long.
import { Worker } from "node:worker_threads";
import { messageOf, SuperviseError } from "../common/errors";
import { listenToProgress } from "../common/progress";
import { inSnapshot } from "../source/sqlite/access";
import { allowBorrowingTz } from "../time/zone";
import type { Reply } from "./apart";
import { type Job, runJob } from "./jobs";

// A query never yields to the event loop, so only another thread can notice that the parent was killed.
const WATCH_PARENT = `setInterval(() => {
  if (process.ppid !== Number(process.argv[2])) process.kill(process.pid, "SIGKILL");
}, 200)`;
new Worker(WATCH_PARENT, { eval: true, argv: [process.argv[2]] }).unref();

function reply(message: Reply): void {
  process.send?.(message);
}

allowBorrowingTz();
listenToProgress((activity, done) => reply({ type: "progress", activity, done }));
process.on("message", async (job: Job) => {
  try {
    const result = await inSnapshot(job.source.path, (session) => {
      reply({ type: "begun" });
      return runJob(session, job);
    });
    reply({ type: "result", result });
  } catch (error) {
    const code = error instanceof SuperviseError ? error.code : undefined;
    reply({ type: "failure", code, message: messageOf(error), cause: error });
  }
});
