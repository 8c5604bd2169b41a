import { messageOf } from "../common/errors";
import type { Notice } from "../lifecycle/due";
import type { Message } from "../model/results";
import { jsonBytes } from "../notify/formats";
import type { Receiver } from "../notify/receivers";
import { iso } from "../time/day";
import { type Due, deliver, toDue } from "./deliver";
import type { Plan } from "./plan";
import type { Recording } from "./record";

// Both resolve to the sends that failed.

export async function notifyFindings(plan: Plan, recording: Recording): Promise<string[]> {
  if (recording.failure) return notifyFailure(plan, recording.failure);
  return toEachReceiver(plan, async (receiver) => {
    // A receiver that cannot work is an error even on a quiet day, before an alert depends on it.
    const errors = receiver.defect ? [receiver.defect] : [];
    for (const channel of receiver.channels) {
      const heading = { ...headingOf(plan), suite: channel.suite ?? plan.name.suite };
      for (const part of partsOf(receiver, recording.due.get(channel) ?? [], recording)) {
        const send = async (due: Due): Promise<boolean> => {
          // After one failure the other parts are only given back, to stay due in their order.
          if (errors.length > 0) return false;
          await receiver.send({ ...heading, ...due, errors: [] });
          return true;
        };
        errors.push(
          ...(await deliver(plan, { ...recording, due: new Map([[channel, part]]) }, [channel], send)),
        );
      }
    }
    return errors;
  });
}

/** Tells of a run that could not read or record. Its findings stay due, since nothing could mark them as sent. */
export function notifyFailure(plan: Plan, failure: string): Promise<string[]> {
  return toEachReceiver(plan, async ({ hearsFailures, send }) => {
    if (!hearsFailures) return [];
    return send({ ...headingOf(plan), findings: [], resolved: [], errors: [failure] }).then(
      () => [],
      (error) => [messageOf(error)],
    );
  });
}

/** What goes into each message. */
function partsOf({ capacity }: Receiver, notices: Notice[], recording: Recording): Notice[][] {
  if (!capacity) return notices.length > 0 ? [notices] : [];
  const parts: Notice[][] = [];
  let bytes = 0;
  for (const notice of notices) {
    const size = jsonBytes(toDue([notice], recording));
    const last = parts.at(-1);
    if (last && last.length < capacity.findings && bytes + size <= capacity.bytes) {
      last.push(notice);
      bytes += size;
    } else {
      parts.push([notice]);
      bytes = size;
    }
  }
  return parts;
}

async function toEachReceiver(plan: Plan, use: (receiver: Receiver) => Promise<string[]>): Promise<string[]> {
  return plan.options.dry_run ? [] : (await Promise.all(plan.receivers.map(use))).flat();
}

function headingOf({ name, now }: Plan): Pick<Message, "suite" | "run_id" | "at"> {
  return { suite: name.suite, run_id: name.runId, at: iso(now) };
}
