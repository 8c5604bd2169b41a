import * as v from "valibot";
import { invalid, SuperviseError } from "../common/errors";
import type { Locations } from "../config/locations";
import { ledgerFile, resolveSetup } from "../config/setup";
import { boolean, name, readDuration, readNow, string, text } from "../input/fields";
import { LIMITS } from "../input/limits";
import { closedObject, reading, validate } from "../input/validate";
import { activeAcks, addAcks, removeAcks, type Selection } from "../ledger/acks";
import { existing, type LedgerFile, readLedger, writeLedger } from "../ledger/connection";
import type { Ack } from "../model/results";
import { maskName, maskSecrets } from "../secrets/mask";
import { quote } from "../text/display";

const scope = { check: v.optional(name), now: v.optional(string) };
const selection = { ...scope, target: v.optional(text(LIMITS.text)), all: v.optional(boolean) };

const listAcksSchema = closedObject(scope);
const unackSchema = closedObject(selection);
const ackSchema = closedObject({
  ...selection,
  reason: v.optional(text(LIMITS.text)),
  for: v.optional(
    v.pipe(
      string,
      reading((span) => (span === "forever" ? null : readDuration(span))),
    ),
    "30d",
  ),
});

export type AckInput = v.InferInput<typeof ackSchema>;
export type UnackInput = v.InferInput<typeof unackSchema>;

/** Sets open findings aside: out of text output, deliveries and the exit status, but still recorded. */
export function ack(input: AckInput, locations: Locations = {}): Ack[] {
  const request = validate(ackSchema, input);
  const { file, chosen } = choose(requireOne(request), locations);
  const until = request.for === null ? null : chosen.now + request.for;
  const acks = writeLedger(file, (ledger) =>
    addAcks(ledger, chosen, until, request.reason === undefined ? null : maskSecrets(request.reason)),
  );
  return requireMatch(acks, chosen, "open finding", "take it from a report of supervise or lint-series");
}

export function unack(input: UnackInput, locations: Locations = {}): Ack[] {
  const { file, chosen } = choose(requireOne(validate(unackSchema, input)), locations);
  const acks = writeLedger(file, (ledger) => removeAcks(ledger, chosen));
  return requireMatch(acks, chosen, "ack", "`supervise ack` lists them");
}

export function listAcks(input: v.InferInput<typeof listAcksSchema> = {}, locations: Locations = {}): Ack[] {
  const { file, chosen } = choose(validate(listAcksSchema, input), locations);
  return readLedger(file, (ledger) => activeAcks(ledger, chosen));
}

function choose(
  { target, check, now }: UnackInput,
  locations: Locations,
): { file: LedgerFile; chosen: Selection } {
  const setup = resolveSetup(locations);
  return {
    chosen: { target: target && maskName(target), check, now: readNow(now, setup.zone) },
    file: existing(ledgerFile(setup)),
  };
}

function requireOne(request: UnackInput): UnackInput {
  if ((request.target !== undefined) !== Boolean(request.all)) return request;
  throw invalid("give either a target, like post/148, or --all");
}

function requireMatch(acks: Ack[], { target, check }: Selection, what: string, next: string): Ack[] {
  if (acks.length > 0 || (target === undefined && check === undefined)) return acks;
  const asked = target === undefined ? "--all" : quote(target);
  const ofCheck = check ? ` of the check ${quote(check)}` : "";
  throw new SuperviseError(
    "no_match",
    `${asked} matches no ${what}${ofCheck}, so nothing was changed; ${next}`,
  );
}
