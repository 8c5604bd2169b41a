import { messageOf } from "../common/errors";
import { type Message, receivers } from "../notify/receivers";
import { iso } from "../time/day";
import { type Due, deliver } from "./deliver";
import type { Plan } from "./plan";
import type { Recording } from "./record";

// Both resolve to the sends that failed.

export async function notifyFindings(plan: Plan, recording: Recording): Promise<string[]> {
  if (recording.failure) return notifyFailure(plan, recording.failure);
  return toEachReceiver(plan, (name, send) =>
    deliver(
      plan,
      recording,
      { name, minSeverity: plan.notify.min_severity, reportsResolved: true },
      async (due) => {
        if (due.findings.length + due.resolved.length > 0) await send(due, []);
      },
    ),
  );
}

/** Tells of a run that could not read or record. Its findings stay due, since nothing could mark them as sent. */
export function notifyFailure(plan: Plan, failure: string): Promise<string[]> {
  return toEachReceiver(plan, (_name, send) =>
    send({ findings: [], resolved: [] }, [failure]).then(() => undefined, messageOf),
  );
}

async function toEachReceiver(
  { name, now, notify, source, options }: Plan,
  use: (name: string, send: (due: Due, errors: string[]) => Promise<void>) => Promise<string | undefined>,
): Promise<string[]> {
  if (options.dry_run) return [];
  const heading: Pick<Message, "suite" | "run_id" | "at"> = {
    suite: name.suite,
    run_id: name.runId,
    at: iso(now),
  };
  const failures = await Promise.all(
    receivers(notify, source.configName).map((receiver) =>
      use(receiver.name, (due, errors) => receiver.send({ ...heading, ...due, errors })),
    ),
  );
  return failures.filter((failure) => failure !== undefined);
}
