import type { Acknowledgement } from "../lifecycle/life";
import { type Stored, saveAckChanges, selectFindings } from "./findings";
import { anyOf, type Ledger } from "./ledger";

/** Whether their time is up or not. */
export function ackedFindings(ledger: Ledger): Stored[] {
  return selectFindings(
    ledger,
    "f.id IN (SELECT id FROM findings INDEXED BY findings_acked WHERE ack IS NOT NULL)",
    {},
  );
}

export function unresolvedAbout(ledger: Ledger, target: string): Stored[] {
  return selectFindings(ledger, "f.target = @target AND f.status <> 'resolved'", { target });
}

/** Null takes the ack away. */
export function saveAck(ledger: Ledger, findings: Stored[], ack: Acknowledgement | null, now: number): void {
  const ids = findings.map(({ life }) => life.id);
  ledger.run(
    `UPDATE findings SET ack = ? WHERE id IN ${anyOf("?")}`,
    ack && JSON.stringify(ack),
    JSON.stringify(ids),
  );
  if (ack)
    saveAckChanges(
      ledger,
      findings.map(({ life }) => ({ ...life, ack })),
      now,
    );
}
