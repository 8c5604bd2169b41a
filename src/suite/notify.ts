import { messageOf } from "../common/errors";
import type { Notice } from "../lifecycle/due";
import type { Message } from "../model/results";
import type { Receiver } from "../notify/receivers";
import type { Item } from "../report/chat";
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
function partsOf({ split }: Receiver, notices: Notice[], recording: Recording): Notice[][] {
  if (!split) return notices.length > 0 ? [notices] : [];
  const news: Due = { findings: [], resolved: [] };
  const noticeOf = new Map<Item, Notice>();
  for (const notice of notices) {
    const { findings, resolved } = toDue([notice], recording);
    news.findings.push(...findings);
    news.resolved.push(...resolved);
    for (const item of [...findings, ...resolved]) noticeOf.set(item, notice);
  }
  return split(news).map((part) => part.map((item) => noticeOf.get(item) as Notice));
}

async function toEachReceiver(plan: Plan, use: (receiver: Receiver) => Promise<string[]>): Promise<string[]> {
  return plan.options.dry_run ? [] : (await Promise.all(plan.receivers.map(use))).flat();
}

function headingOf({ name, now }: Plan): Pick<Message, "suite" | "run_id" | "at"> {
  return { suite: name.suite, run_id: name.runId, at: iso(now) };
}
