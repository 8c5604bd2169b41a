import type { StandingAck } from "../lifecycle/life";
import { canonicalJson } from "./fingerprint";
import type { Ledger } from "./ledger";

/** Whether their time is up or not. */
export function standingAcks(ledger: Ledger): StandingAck[] {
  return ledger.json("json_object('scope', json(scope), 'ack', json(ack))", "FROM standing_acks");
}

/** It takes the place of an earlier one with the same scope. */
export function saveStandingAck(ledger: Ledger, { scope, ack }: StandingAck): void {
  ledger.run("REPLACE INTO standing_acks VALUES (?, ?)", canonicalJson(scope), JSON.stringify(ack));
}

export function deleteStandingAck(ledger: Ledger, { scope }: StandingAck): void {
  ledger.run("DELETE FROM standing_acks WHERE scope = ?", canonicalJson(scope));
}
