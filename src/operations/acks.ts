import * as v from "valibot";
import { invalid, SuperviseError } from "../common/errors";
import type { Locations } from "../config/locations";
import { ledgerFile, resolveSetup } from "../config/setup";
import { boolean, name, readDuration, readNow, string, text } from "../input/fields";
import { LIMITS } from "../input/limits";
import { closedObject, reading, validate } from "../input/validate";
import { ackedFindings, saveAck, unresolvedAbout } from "../ledger/acks";
import { existing, type LedgerFile, readLedger, writeLedger } from "../ledger/connection";
import type { Stored } from "../ledger/findings";
import { lastReported } from "../ledger/findings";
import type { Ledger } from "../ledger/ledger";
import type { Acknowledgement } from "../lifecycle/life";
import { isAcked } from "../lifecycle/life";
import type { Ack } from "../model/results";
import { maskName, maskSecrets } from "../secrets/mask";
import { quote } from "../text/display";
import { iso } from "../time/day";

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

interface Selection {
  file: LedgerFile;
  now: number;
  /** With none, every one. */
  target: string | undefined;
  check: string | undefined;
}

/** Sets open findings aside: out of text output, deliveries and the exit status, but still recorded. */
export function ack(input: AckInput, locations: Locations = {}): Ack[] {
  const request = validate(ackSchema, input);
  const chosen = choose(requireOne(request), locations);
  const { file, now, target } = chosen;
  const given: Acknowledgement = {
    until: request.for === null ? null : now + request.for,
    reason: request.reason === undefined ? null : maskSecrets(request.reason),
  };
  return writeLedger(file, (ledger) => {
    const open = narrow(
      target === undefined ? lastReported(ledger, now) : unresolvedAbout(ledger, target),
      chosen,
    );
    saveAck(ledger, open, given, now);
    const acks = open.map(({ life, verdict }) => toAck({ life: { ...life, ack: given }, verdict }));
    return requireMatch(acks, chosen, "open finding", "take it from a report of supervise or lint-series");
  });
}

export function unack(input: UnackInput, locations: Locations = {}): Ack[] {
  const chosen = choose(requireOne(validate(unackSchema, input)), locations);
  return writeLedger(chosen.file, (ledger) => {
    const acked = activeAcks(ledger, chosen);
    saveAck(ledger, acked, null, chosen.now);
    return requireMatch(acked.map(toAck), chosen, "ack", "`supervise ack` lists them");
  });
}

export function listAcks(input: v.InferInput<typeof listAcksSchema> = {}, locations: Locations = {}): Ack[] {
  const chosen = choose(validate(listAcksSchema, input), locations);
  return readLedger(chosen.file, (ledger) => activeAcks(ledger, chosen)).map(toAck);
}

function choose({ target, check, now }: UnackInput, locations: Locations): Selection {
  const setup = resolveSetup(locations);
  return {
    target: target && maskName(target),
    check,
    now: readNow(now, setup.zone),
    file: existing(ledgerFile(setup)),
  };
}

function activeAcks(ledger: Ledger, chosen: Selection): Stored[] {
  return narrow(ackedFindings(ledger), chosen).filter(({ life }) => isAcked(life, chosen.now));
}

function narrow(findings: Stored[], { target, check }: Selection): Stored[] {
  return findings.filter(
    ({ life }) => (target ?? life.target) === life.target && (check ?? life.check) === life.check,
  );
}

function toAck({ life: { suite, check, target, ack }, verdict: { text } }: Stored): Ack {
  return {
    suite,
    check,
    target,
    text,
    reason: ack?.reason ?? null,
    until: ack?.until ? iso(ack.until) : null,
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
