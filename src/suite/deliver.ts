import { messageOf } from "../common/errors";
import { readLedger, writeLedger } from "../ledger/connection";
import type { StoredFinding } from "../ledger/current";
import { type Channel, claimDue, dueFindings, releaseClaims } from "../ledger/deliveries";
import { currentUntil } from "../ledger/lifecycle";
import type { ReportedFinding, Resolved } from "../model/results";
import type { Plan } from "./plan";
import type { Recording } from "./record";

export interface Due {
  findings: ReportedFinding[];
  resolved: Resolved[];
}

/**
 * The one way out for every channel: claim what is due, send it, and mark it only after success.
 * Resolves to what went wrong, if anything.
 */
export async function deliver(
  plan: Plan,
  recording: Recording,
  channel: Channel,
  send: (due: Due) => Promise<void>,
): Promise<string | undefined> {
  try {
    if (isBackdated(plan, recording)) await send({ findings: [], resolved: [] });
    else if (plan.options.dry_run) await send(wouldBeDue(plan, recording, channel));
    else await claimAndSend(plan, channel, (claimed) => send(toDue(claimed, recording)));
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** A run on the real clock that a concurrent one overtook still sends, or a manual run could silence cron. */
export function isBackdated({ options }: Plan, { assessment }: Recording): boolean {
  return assessment.stale && options.now !== undefined;
}

async function claimAndSend(
  plan: Plan,
  channel: Channel,
  send: (claimed: StoredFinding[]) => Promise<void>,
): Promise<void> {
  const claimed = writeLedger(plan.ledger, (ledger) => claimDue(ledger, channel, plan.name.suite, plan.now));
  let delivered = false;
  try {
    await send(claimed);
    delivered = true;
  } finally {
    if (claimed.length > 0)
      writeLedger(plan.ledger, (ledger) => releaseClaims(ledger, channel, claimed, delivered));
  }
}

/** Where this run saw a finding too, its own view of it is the one to send. */
function toDue(stored: StoredFinding[], { assessment }: Recording): Due {
  const name = ({ check, target }: Resolved): string => `${check} ${target}`;
  const ours = new Map(assessment.entries.map(({ reported }) => [name(reported), reported]));
  return {
    findings: stored
      .filter(({ isResolved }) => !isResolved)
      .map(({ reported }) => ours.get(name(reported)) ?? reported),
    resolved: stored
      .filter(({ isResolved }) => isResolved)
      .map(({ reported: { check, target } }) => ({ check, target })),
  };
}

/** What recording this run would leave due. */
function wouldBeDue(plan: Plan, recording: Recording, channel: Channel): Due {
  const { run, assessment } = recording;
  const resolved = new Set(assessment.resolved.map(({ id }) => id));
  const stored = readLedger(plan.ledger, (ledger) => dueFindings(ledger, channel, run.suite, run.now));
  const opened = assessment.entries.filter(({ found, opens }) => opens && currentUntil(found, run) > run.now);
  const due = toDue(
    stored.filter(({ id }) => !resolved.has(id)),
    recording,
  );
  return { ...due, findings: [...due.findings, ...opened.map(({ reported }) => reported)] };
}
