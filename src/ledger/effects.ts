import { randomUUID } from "node:crypto";
import { SuperviseError } from "../common/errors";
import type { EffectDecision, EffectOutcome, EffectState } from "../model/results";
import type { UnsettledEffect } from "../model/rows";
import { maskName } from "../secrets/mask";
import { quote } from "../text/display";
import { iso } from "../time/day";
import type { Ledger } from "./connection";
import { fingerprint } from "./fingerprint";

/** In NFC already. */
export interface EffectName {
  scope: string;
  key: string;
}

interface Effect {
  fingerprint: string;
  state: EffectOutcome | "leased";
  token: string | null;
  lease_until: number;
}

/** Names are stored masked, and may be given as they are or as they were printed. */
const NAMED = "scope IN (@scope, masked(@scope)) AND key IN (@key, masked(@key))";

export function beginLease(
  ledger: Ledger,
  { scope, key }: EffectName,
  payload: unknown,
  lease: number,
): EffectDecision {
  const effect = findEffect(ledger, { scope, key });
  const print = fingerprint(payload);
  const about = (statement: string): EffectName & { message: string } => ({
    key: maskName(key),
    scope: maskName(scope),
    message: `${quote(key)} ${statement}`,
  });

  if (effect && effect.fingerprint !== print) {
    return {
      decision: "idempotency_key_reuse",
      ...about("is known with another payload; use a new key for new work"),
    };
  }
  if (!effect || effect.state === "failed") {
    const [token, now] = [randomUUID(), Date.now()];
    ledger.run(
      "REPLACE INTO effects VALUES (masked(?), masked(?), ?, 'leased', ?, ?, ?)",
      scope,
      key,
      print,
      token,
      now,
      now + lease,
    );
    return {
      decision: "execute",
      token,
      lease_until: iso(now + lease),
      ...about("is yours to do; then report how it went"),
    };
  }
  if (effect.state === "done")
    return { decision: "duplicate", ...about("is already done, and is not done again") };
  if (isHeld(effect))
    return { decision: "in_flight", ...about("is being done by another caller; try again later") };
  return {
    decision: "indeterminate",
    ...about(
      `in scope ${quote(scope)} may have happened; look, then say so with \`supervise once\` and --settle done|failed`,
    ),
  };
}

export function renewLease(ledger: Ledger, name: EffectName, token: string, lease: number): void {
  heldEffect(ledger, name, token);
  ledger.run(`UPDATE effects SET lease_until = @until WHERE ${NAMED}`, {
    ...name,
    until: Date.now() + lease,
  });
}

/** The holder's report, which may come late or be repeated. */
export function finishLease(
  ledger: Ledger,
  name: EffectName,
  token: string,
  outcome: EffectOutcome,
): EffectState {
  const effect = heldEffect(ledger, name, token);
  if (effect.state !== outcome && (effect.state === "done" || effect.state === "failed")) {
    throw conflict(name, `was already reported as ${effect.state}. Nothing was changed`);
  }
  return setOutcome(ledger, name, outcome, token);
}

/** The owner's word on an outcome. It voids the holder's token. */
export function settle(ledger: Ledger, name: EffectName, outcome: "done" | "failed"): EffectState {
  const effect = knownEffect(ledger, name);
  if (isHeld(effect))
    throw conflict(name, `is leased until ${iso(effect.lease_until)}; settle it when the lease is over`);
  if (effect.state === "done" && outcome === "failed")
    throw conflict(name, "is done; use a new key to do it again");
  return setOutcome(ledger, name, outcome, null);
}

export function unsettledEffects(ledger: Ledger, now: number): UnsettledEffect[] {
  return ledger.all(
    `SELECT scope, key, started_at AS startedAt FROM effects INDEXED BY effects_unsettled
     WHERE state IN ('leased', 'unknown') AND (state = 'unknown' OR lease_until <= ?) ORDER BY scope, key`,
    now,
  );
}

function isHeld(effect: Effect): boolean {
  return effect.state === "leased" && effect.lease_until > Date.now();
}

function findEffect(ledger: Ledger, name: EffectName): Effect | undefined {
  return ledger.get(`SELECT fingerprint, state, token, lease_until FROM effects WHERE ${NAMED}`, { ...name });
}

function knownEffect(ledger: Ledger, name: EffectName): Effect {
  const effect = findEffect(ledger, name);
  if (effect) return effect;
  throw new SuperviseError(
    "no_match",
    `there is no key ${quote(name.key)} in scope ${quote(name.scope)}; check both`,
  );
}

function heldEffect(ledger: Ledger, name: EffectName, token: string): Effect {
  const effect = knownEffect(ledger, name);
  if (effect.token === token) return effect;
  throw conflict(
    name,
    "is not held by this token: it was settled meanwhile, or the token is wrong. Nothing was changed",
  );
}

function setOutcome(
  ledger: Ledger,
  { scope, key }: EffectName,
  outcome: EffectOutcome,
  token: string | null,
): EffectState {
  ledger.run(`UPDATE effects SET state = @outcome, token = @token WHERE ${NAMED}`, {
    scope,
    key,
    outcome,
    token,
  });
  return { key: maskName(key), scope: maskName(scope), outcome };
}

function conflict({ key }: EffectName, statement: string): SuperviseError {
  return new SuperviseError("effect_conflict", `${quote(key)} ${statement}`);
}
