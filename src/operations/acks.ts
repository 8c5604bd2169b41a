import * as v from "valibot";
import { invalid, invalidField, SuperviseError } from "../common/errors";
import type { Locations } from "../config/locations";
import { ledgerFile, resolveSetup } from "../config/setup";
import { BUILT_IN_CHECKS } from "../config/suites";
import { boolean, described, name, readDuration, readNow, string, text } from "../input/fields";
import { LIMITS } from "../input/limits";
import { closedObject, reading, validate } from "../input/validate";
import { ackedFindings, saveAck, unresolvedAbout } from "../ledger/acks";
import { knownChecks } from "../ledger/check-states";
import { existing, type LedgerFile, readLedger, writeLedger } from "../ledger/connection";
import type { Stored } from "../ledger/findings";
import { lastReported } from "../ledger/findings";
import { requireKnownLabels } from "../ledger/labels";
import type { Ledger } from "../ledger/ledger";
import { deleteStandingAck, saveStandingAck, standingAcks } from "../ledger/standing-acks";
import { type Acknowledgement, isAcked, isInScope, type Scope, type StandingAck } from "../lifecycle/life";
import { describeLabels, labelsOf } from "../model/finding";
import type { Ack } from "../model/results";
import { maskName, maskSecrets } from "../secrets/mask";
import { quote } from "../text/display";
import { suggest } from "../text/spelling";
import { foldName } from "../text/unicode";
import { iso } from "../time/day";
import { labelFilter } from "./filters";
import { likelyName } from "./likely-name";

const filters = { check: v.optional(name), ...labelFilter, now: v.optional(string) };
const selection = {
  ...filters,
  target: v.optional(described(text(LIMITS.text), "As a finding names it, like post/148.")),
  all: v.optional(described(boolean, "Every open finding that the filters pass, in place of a target.")),
};

const listAcksSchema = closedObject(filters);
const unackSchema = closedObject(selection);
export const ackSchema = closedObject({
  ...selection,
  future: v.optional(described(boolean, "With all and a filter: later findings that match, too.")),
  reason: v.optional(text(LIMITS.text)),
  for: v.optional(
    v.pipe(
      described(string, 'A duration such as 14d, or "forever".'),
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
  scope: Scope;
}

/** Sets open findings aside: out of text output, deliveries and the exit status, but still recorded. */
export function ack(input: AckInput, locations: Locations = {}): Ack[] {
  const request = validate(ackSchema, input);
  const chosen = choose(requireOne(request), locations);
  const { file, now, target, scope } = chosen;
  const given: Acknowledgement = {
    until: request.for === null ? null : now + request.for,
    reason: request.reason === undefined ? null : maskSecrets(request.reason),
  };
  return writeLedger(file, (ledger) => {
    const open = narrow(
      ledger,
      target === undefined ? lastReported(ledger, now) : unresolvedAbout(ledger, target),
      chosen,
    );
    saveAck(ledger, open, given, now);
    const acks = open.map(({ life, verdict }) => toAck({ life: { ...life, ack: given }, verdict }));
    if (!request.future)
      return requireMatch(
        acks,
        chosen,
        "open finding",
        () => likelyMeant(lastReported(ledger, now), chosen) ?? "take it from `supervise status`",
      );
    requireStandingScope(ledger, chosen);
    saveStandingAck(ledger, { scope, ack: given });
    return [standingToAck({ scope, ack: given }), ...acks];
  });
}

export function unack(input: UnackInput, locations: Locations = {}): Ack[] {
  const chosen = choose(requireOne(validate(unackSchema, input)), locations);
  return writeLedger(chosen.file, (ledger) => {
    const { standing, acked, acks } = activeAcks(ledger, chosen);
    for (const one of standing) deleteStandingAck(ledger, one);
    saveAck(ledger, acked, null, chosen.now);
    return requireMatch(
      acks,
      chosen,
      "ack",
      () => likelyMeant(ackedFindings(ledger), chosen) ?? "`supervise ack` lists them",
    );
  });
}

export function listAcks(input: v.InferInput<typeof listAcksSchema> = {}, locations: Locations = {}): Ack[] {
  const chosen = choose(validate(listAcksSchema, input), locations);
  return readLedger(chosen.file, (ledger) => activeAcks(ledger, chosen).acks);
}

function choose(request: UnackInput, locations: Locations): Selection {
  const { target, check, now } = request;
  const setup = resolveSetup(locations);
  const labels = Object.entries(labelsOf(request)).map(([label, value]) => [label, foldName(value)]);
  return {
    target: target && maskName(target),
    scope: { ...(check && { check }), labels: Object.fromEntries(labels) },
    now: readNow(now, setup.zone),
    file: existing(ledgerFile(setup)),
  };
}

function activeAcks(
  ledger: Ledger,
  chosen: Selection,
): { standing: StandingAck[]; acked: Stored[]; acks: Ack[] } {
  const { target, scope, now } = chosen;
  const acked = narrow(ledger, ackedFindings(ledger), chosen).filter(({ life }) => isAcked(life, now));
  const standing = standingAcks(ledger).filter(
    (one) => !target && isAcked(one, now) && isInScope(one.scope, scope),
  );
  return { standing, acked, acks: [...standing.map(standingToAck), ...acked.map(toAck)] };
}

function narrow(ledger: Ledger, findings: Stored[], { target, scope }: Selection): Stored[] {
  requireKnownLabels(ledger, scope.labels);
  return findings.filter(
    ({ life, verdict }) => (target ?? life.target) === life.target && isInScope(verdict, scope),
  );
}

function toAck({ life: { suite, check, target, ack }, verdict: { text } }: Stored): Ack {
  return { suite, check, target, text, ...termsOf(ack) };
}

function standingToAck({ scope, ack }: StandingAck): Ack {
  const text = describeLabels(scope.labels);
  return {
    suite: "(any)",
    check: scope.check ?? "(any)",
    target: "(future)",
    text,
    ...termsOf(ack),
    standing: scope,
  };
}

function termsOf(ack: Acknowledgement | null): Pick<Ack, "reason" | "until"> {
  return { reason: ack?.reason ?? null, until: ack?.until ? iso(ack.until) : null };
}

function requireOne(request: UnackInput): UnackInput {
  if ((request.target !== undefined) !== Boolean(request.all)) return request;
  throw invalid("give either a target, like post/148, or --all");
}

/** It may match nothing yet, so its check's name is all that can show a slip. */
function requireStandingScope(ledger: Ledger, { target, scope }: Selection): void {
  if (target !== undefined || isEverything(scope))
    throw invalidField("future", "needs --all and a filter: --check, --platform, --account or --phase");
  const known = [...new Set([...BUILT_IN_CHECKS.map(({ name }) => name), ...knownChecks(ledger)])];
  if (scope.check && !known.includes(scope.check))
    throw invalidField("check", `${quote(scope.check)} has never run; ${suggest(scope.check, known)}`);
}

function isEverything({ check, labels }: Scope): boolean {
  return check === undefined && Object.keys(labels).length === 0;
}

function requireMatch(acks: Ack[], { target, scope }: Selection, what: string, next: () => string): Ack[] {
  if (acks.length > 0 || (target === undefined && isEverything(scope))) return acks;
  const asked = target === undefined ? "--all" : quote(target);
  const ofCheck = scope.check ? ` of the check ${quote(scope.check)}` : "";
  const whose = describeLabels(scope.labels);
  throw new SuperviseError(
    "no_match",
    `${asked} matches no ${what}${ofCheck}${whose && ` for ${whose}`}, so nothing was changed; ${next()}`,
  );
}

/** The check or target of one of the findings, where the one that was given is a slip away from it. */
function likelyMeant(findings: Stored[], { target, scope }: Selection): string | undefined {
  const offer = (given: string | undefined, field: "check" | "target"): string | undefined => {
    const known = findings.map(({ life }) => life[field]);
    return given === undefined || known.includes(given) ? undefined : likelyName(given, known);
  };
  const likely = offer(scope.check, "check") ?? offer(target, "target");
  return likely && `did you mean ${quote(likely)}?`;
}
