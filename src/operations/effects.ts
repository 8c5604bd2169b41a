import * as v from "valibot";
import { statIfPresent } from "../common/files";
import type { Locations } from "../config/locations";
import { ledgerFile, resolveSetup } from "../config/setup";
import { described, duration, oneOf, text } from "../input/fields";
import { checkJson } from "../input/json";
import { LIMITS } from "../input/limits";
import { closedObject, reading, validate } from "../input/validate";
import { existing, type LedgerFile, writeLedger } from "../ledger/connection";
import { beginLease, finishLease, renewLease, settle } from "../ledger/effects";
import type { EffectDecision, EffectState } from "../model/results";

const effectName = {
  key: described(
    text(LIMITS.effectKey),
    "Names the thing that should happen once, like publish:post/12. Up to 1,000 characters.",
  ),
  scope: v.optional(
    described(text(LIMITS.effectScope), "Keeps keys apart, as by account. Up to 200 characters."),
    "default",
  ),
};
const token = described(text(100), "The token that came with the decision execute.");
const lease = v.optional(
  described(
    v.pipe(
      duration,
      v.check((span) => span > 0, "must be longer than 0s"),
    ),
    "How long the work may take, like 90s or 10m.",
  ),
  "10m",
);

export const beginSchema = closedObject({
  ...effectName,
  payload: v.optional(
    described(
      v.pipe(
        v.unknown(),
        reading((value) => checkJson(value)),
      ),
      "Any JSON that describes the work. A key keeps its first payload.",
    ),
  ),
  lease,
});

export const finishSchema = closedObject({
  ...effectName,
  token,
  outcome: described(
    oneOf(["done", "failed", "unknown"]),
    "done; failed, only where it surely had no effect; or unknown.",
  ),
});

const renewSchema = closedObject({ ...effectName, token, lease });
const settleSchema = closedObject({ ...effectName, settle: oneOf(["done", "failed"]) });

export type BeginEffectInput = v.InferInput<typeof beginSchema>;
export type FinishEffectInput = v.InferInput<typeof finishSchema>;

/** Asks before a side effect. Act only on the decision "execute". */
export function beginEffect(input: BeginEffectInput, locations: Locations = {}): EffectDecision {
  const { payload, lease, ...name } = validate(beginSchema, input);
  const file = ledgerFile(resolveSetup(locations));
  const isNew = !statIfPresent(file.path);
  const decision = writeLedger(file, (ledger) => beginLease(ledger, name, payload, lease));
  // A wrong path would otherwise repeat finished work in silence.
  const note = `created a new ledger at ${file.path}, which knows of no earlier work; if there was any, check the path`;
  return isNew ? { ...decision, note } : decision;
}

export function finishEffect(input: FinishEffectInput, locations: Locations = {}): EffectState {
  const { token, outcome, ...name } = validate(finishSchema, input);
  return writeLedger(knownLedger(locations), (ledger) => finishLease(ledger, name, token, outcome));
}

/** Extends a lease from now, for work that is still going on. */
export function renewEffect(input: v.InferInput<typeof renewSchema>, locations: Locations = {}): void {
  const { token, lease, ...name } = validate(renewSchema, input);
  writeLedger(knownLedger(locations), (ledger) => renewLease(ledger, name, token, lease));
}

/** Says what became of an effect whose outcome is unknown. */
export function settleEffect(
  input: v.InferInput<typeof settleSchema>,
  locations: Locations = {},
): EffectState {
  const { settle: outcome, ...name } = validate(settleSchema, input);
  return writeLedger(knownLedger(locations), (ledger) => settle(ledger, name, outcome));
}

function knownLedger(locations: Locations): LedgerFile {
  return existing(ledgerFile(resolveSetup(locations)));
}
