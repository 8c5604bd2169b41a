import { messageOf } from "../common/errors";
import type { Message } from "../model/results";
import type { Receiver } from "../notify/receivers";
import { iso } from "../time/day";
import { deliver } from "./deliver";
import type { Plan } from "./plan";
import type { Recording } from "./record";

// Both resolve to the sends that failed.

export async function notifyFindings(plan: Plan, recording: Recording): Promise<string[]> {
  if (recording.failure) return notifyFailure(plan, recording.failure);
  return toEachReceiver(plan, ({ channel, send }) =>
    deliver(plan, recording, [channel], async (due) => {
      if (due.findings.length + due.resolved.length > 0)
        await send({ ...headingOf(plan), ...due, errors: [] });
      return true;
    }),
  );
}

/** Tells of a run that could not read or record. Its findings stay due, since nothing could mark them as sent. */
export function notifyFailure(plan: Plan, failure: string): Promise<string[]> {
  return toEachReceiver(plan, ({ send }) =>
    send({ ...headingOf(plan), findings: [], resolved: [], errors: [failure] }).then(
      () => [],
      (error) => [messageOf(error)],
    ),
  );
}

async function toEachReceiver(plan: Plan, use: (receiver: Receiver) => Promise<string[]>): Promise<string[]> {
  return plan.options.dry_run ? [] : (await Promise.all(plan.receivers.map(use))).flat();
}

function headingOf({ name, now }: Plan): Pick<Message, "suite" | "run_id" | "at"> {
  return { suite: name.suite, run_id: name.runId, at: iso(now) };
}
