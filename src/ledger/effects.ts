import { randomUUID } from "node:crypto";
import { SuperviseError } from "../common/errors";
import type { EffectDecision, EffectOutcome, EffectState } from "../model/results";
import type { UnsettledEffect } from "../model/rows";
import { maskName } from "../secrets/mask";
import { quote } from "../text/display";
import { iso } from "../time/day";
import { effectDigest, fingerprint } from "./fingerprint";
import type { Ledger } from "./ledger";

/** In NFC already. */
export interface EffectName {
  scope: string;
  key: string;
}

interface Effect {
  digest: string;
  fingerprint: string;
  state: EffectOutcome | "leased";
  token: string | null;
  lease_until: number;
}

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
      "REPLACE INTO effects VALUES (?, ?, ?, ?, 'leased', ?, ?, ?)",
      effect?.digest ?? effectDigest(scope, key),
      maskName(scope),
      maskName(key),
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
  const { digest } = heldEffect(ledger, name, token);
  ledger.run("UPDATE effects SET lease_until = ? WHERE digest = ?", Date.now() + lease, digest);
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
  return setOutcome(ledger, effect, name, outcome, token);
}

/** The owner's word on an outcome. It voids the holder's token. */
export function settle(ledger: Ledger, name: EffectName, outcome: "done" | "failed"): EffectState {
  const effect = knownEffect(ledger, name);
  if (isHeld(effect))
    throw conflict(name, `is leased until ${iso(effect.lease_until)}; settle it when the lease is over`);
  if (effect.state === "done" && outcome === "failed")
    throw conflict(name, "is done; use a new key to do it again");
  return setOutcome(ledger, effect, name, outcome, null);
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

/** By its own name, or by the masked one that was printed. */
function findEffect(ledger: Ledger, { scope, key }: EffectName): Effect | undefined {
  return ledger.get(
    "SELECT digest, fingerprint, state, token, lease_until FROM effects WHERE digest = ? OR (scope = ? AND key = ?)",
    [effectDigest(scope, key), maskName(scope), maskName(key)],
  );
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
  { digest }: Effect,
  { scope, key }: EffectName,
  outcome: EffectOutcome,
  token: string | null,
): EffectState {
  ledger.run("UPDATE effects SET state = ?, token = ? WHERE digest = ?", outcome, token, digest);
  return { key: maskName(key), scope: maskName(scope), outcome };
}

function conflict({ key }: EffectName, statement: string): SuperviseError {
  return new SuperviseError("effect_conflict", `${quote(key)} ${statement}`);
}
