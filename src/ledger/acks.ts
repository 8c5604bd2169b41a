import type { Ack } from "../model/results";
import { iso } from "../time/day";
import type { Ledger } from "./connection";
import { currentFindings, type StoredFinding, selectFindings } from "./current";
import { FOREVER } from "./schema";

/** With no target, every one. */
export interface Selection {
  target?: string;
  check?: string;
  now: number;
}

/** `until` is null for an ack with no end. */
export function addAcks(
  ledger: Ledger,
  selection: Selection,
  until: number | null,
  reason: string | null,
): Ack[] {
  const { target, now } = selection;
  const open =
    target === undefined
      ? currentFindings(ledger, now)
      : selectFindings(ledger, "f.target = @target AND f.resolved_by IS NULL", { target, now });
  return narrow(open, selection).map((finding) => {
    const acked = { ...finding, ackedUntil: until ?? FOREVER, ackReason: reason };
    ledger.run(
      "UPDATE findings SET acked_until = ?, ack_reason = ? WHERE id = ?",
      acked.ackedUntil,
      reason,
      finding.id,
    );
    return toAck(acked);
  });
}

export function removeAcks(ledger: Ledger, selection: Selection): Ack[] {
  return acknowledged(ledger, selection).map((finding) => {
    ledger.run("UPDATE findings SET acked_until = NULL, ack_reason = NULL WHERE id = ?", finding.id);
    return toAck(finding);
  });
}

export function activeAcks(ledger: Ledger, selection: Selection): Ack[] {
  return acknowledged(ledger, selection).map(toAck);
}

function acknowledged(ledger: Ledger, selection: Selection): StoredFinding[] {
  return narrow(selectFindings(ledger, "f.acked_until > @now", { now: selection.now }), selection);
}

function narrow(findings: StoredFinding[], { target, check }: Selection): StoredFinding[] {
  return findings.filter(
    ({ reported }) =>
      (target ?? reported.target) === reported.target && (check ?? reported.check) === reported.check,
  );
}

function toAck({ suite, reported: { check, target, text }, ackedUntil, ackReason }: StoredFinding): Ack {
  const until = ackedUntil === null || ackedUntil === FOREVER ? null : iso(ackedUntil);
  return { suite, check, target, text, reason: ackReason, until };
}
