import { messageOf } from "../common/errors";
import { writeLedger } from "../ledger/connection";
import { release } from "../ledger/deliveries";
import type { Channel, Notice } from "../lifecycle/due";
import { toReported, toResolved } from "../lifecycle/reported";
import type { Report } from "../model/results";
import type { Plan } from "./plan";
import type { Recording } from "./record";

export type Due = Pick<Report, "findings" | "resolved">;

/**
 * The one way out for every channel: send what the run has claimed, and mark it only after success.
 * `send` resolves to whether it arrived. Resolves to what went wrong, if anything.
 */
export async function deliver(
  plan: Plan,
  recording: Recording,
  channels: Channel[],
  send: (due: Due) => Promise<boolean>,
): Promise<string[]> {
  const claimed = channels.map((channel) => ({ channel, notices: recording.due.get(channel) ?? [] }));
  const notices = claimed.flatMap((claim) => claim.notices);
  const errors: string[] = [];
  const arrived = await send(toDue(notices, recording)).catch((error) => void errors.push(messageOf(error)));
  if (!recording.receipt || notices.length === 0) return errors;
  try {
    writeLedger(plan.ledger, (ledger) => {
      for (const claim of claimed)
        release(ledger, claim.channel.name, claim.notices, arrived ? plan.now : null);
    });
  } catch (error) {
    errors.push(messageOf(error));
  }
  return errors;
}

export function toDue(notices: Notice[], { now, stored }: Recording): Due {
  // Two channels that share an output may both have a change due.
  const distinct = [...new Map(notices.map((notice) => [notice.changes[0], notice])).values()];
  return {
    findings: distinct.flatMap(({ life, verdict }) =>
      // An outside finding is new to the run that passes it on.
      verdict ? toReported(life, verdict, now, life.kind === "outside" ? life.changedBy : stored.id) : [],
    ),
    resolved: distinct.flatMap(({ life, verdict }) => (verdict ? [] : toResolved(life))),
  };
}
