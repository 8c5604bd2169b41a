import { hostname } from "node:os";
import { memoize } from "../common/collections";
import { codeOf } from "../common/errors";
import { reaches, type Severity } from "../common/severity";
import { HOUR } from "../time/duration";
import type { Ledger } from "./connection";
import { type StoredFinding, selectFindings } from "./current";

export interface Channel {
  name: string;
  minSeverity: Severity;
  reportsResolved: boolean;
}

/** Who is sending a finding, so that a concurrent run leaves it alone. */
interface Claim {
  host: string;
  pid: number;
  until: number;
}

/** The backstop for a sender that cannot be seen to have died, as on another host. */
const CLAIM_LIFE = HOUR;

/** What the channel has not delivered, is not acknowledged, and no living run is sending. */
export function dueFindings(ledger: Ledger, channel: Channel, suite: string, now: number): StoredFinding[] {
  const isHeld = memoize((claim: string | null | undefined) => Boolean(claim && isAlive(JSON.parse(claim))));
  return selectFindings(
    ledger,
    `f.suite = @suite AND f.current_until > @now AND (@resolved OR f.resolved_by IS NULL)
     AND NOT EXISTS (SELECT 1 FROM deliveries WHERE channel = @channel AND finding = f.id AND edition >= f.edition)`,
    { suite, now, channel: channel.name, resolved: Number(channel.reportsResolved) },
  ).filter(
    ({ id, reported }) =>
      !reported.acked &&
      reaches(reported.severity, channel.minSeverity) &&
      !isHeld(
        ledger.value("SELECT claim FROM deliveries WHERE channel = ? AND finding = ?", channel.name, id),
      ),
  );
}

export function claimDue(ledger: Ledger, channel: Channel, suite: string, now: number): StoredFinding[] {
  const claim = JSON.stringify({
    host: hostname(),
    pid: process.pid,
    until: Date.now() + CLAIM_LIFE,
  } satisfies Claim);
  const due = dueFindings(ledger, channel, suite, now);
  for (const { id } of due) {
    ledger.run(
      "INSERT INTO deliveries (channel, finding, claim) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET claim = excluded.claim",
      [channel.name, id, claim],
    );
  }
  return due;
}

/** Ends the claims. Whatever was not delivered is due again. */
export function releaseClaims(
  ledger: Ledger,
  channel: Channel,
  claimed: StoredFinding[],
  delivered: boolean,
): void {
  for (const { id, edition } of claimed) {
    ledger.run(
      "UPDATE deliveries SET claim = NULL, edition = max(edition, ?) WHERE channel = ? AND finding = ?",
      [delivered ? edition : 0, channel.name, id],
    );
  }
}

function isAlive({ host, pid, until }: Claim): boolean {
  if (until < Date.now()) return false;
  try {
    // Signal 0 only asks whether the process exists.
    return host !== hostname() || process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}
