import { invalid } from "../common/errors";
import { progress } from "../common/progress";
import type { Severity } from "../common/severity";
import { SUMMARY_TARGET } from "../model/check";
import { maskJson, maskName, maskQuoted, maskSecrets } from "../secrets/mask";
import { escapePart, nfc } from "../text/unicode";
import { canonicalJson, digest } from "./fingerprint";

export interface Verdict {
  check: string;
  target: string;
  severity: Severity;
  text: string;
  detail?: Record<string, unknown> | null;
  /** Stands in for a text that changes. */
  id?: string | null;
}

export interface RunVerdicts {
  suite: string;
  day: string;
  runId: string;
  /** The checks that ran; null for all of the suite's. */
  checks: string[] | null;
  /** A finding with no check is the suite's own. */
  findings: (Omit<Verdict, "check"> & { check?: string | null })[];
  /** An outside caller's findings are told apart by their text as well as their target. */
  outside: boolean;
}

export interface KeyedFinding extends Omit<Verdict, "detail" | "id"> {
  key: string;
  findingId: string;
  /** Canonical JSON. */
  detail: string;
}

export interface Payload extends Omit<RunVerdicts, "findings" | "outside"> {
  findings: KeyedFinding[];
  /** The same for two calls that say the same, in whatever order. */
  fingerprint: string;
  summaryKey(attempt: number): string;
}

/** The only place that builds keys: one for each finding, and one for the run's summary. */
export function checksPayload({ suite, day, outside, ...run }: RunVerdicts): Payload {
  const key = (target: string, last: string): string =>
    `${suite}:${escapePart(target, /[%:]/g)}:${day}:${last}`;
  const findings = new Map<string, KeyedFinding>();
  for (const verdict of run.findings) {
    progress("building keys", findings.size);
    const { severity } = verdict;
    const check = verdict.check ?? suite;
    const id = verdict.id && nfc(verdict.id);
    const target = nfc(verdict.target);
    if (target === SUMMARY_TARGET)
      throw invalid(`${SUMMARY_TARGET} is the target of summaries; choose another`);
    const text = nfc(verdict.text);
    const detail = canonicalJson(verdict.detail ?? {});
    const said = [check, severity, text, detail, id];
    // Digests are of what was said and not of what is shown, so that masking cannot make two findings one.
    const plainKey = key(target, digest(said, 16));
    const shown = maskName(target);
    // A built-in check has masked the errors that it quotes, and its ids must stay.
    const mask = outside ? (words: string): string => maskQuoted(words, target) : maskSecrets;
    findings.set(plainKey, {
      key: shown === target ? plainKey : key(shown, digest([...said, target], 16)),
      findingId: identify(suite, check, target, outside ? [id, id ? null : text] : []),
      check,
      target: shown,
      severity,
      text: mask(text),
      detail: verdict.detail ? canonicalJson(maskJson(verdict.detail, mask)) : detail,
    });
  }
  const runId = nfc(run.runId);
  const checks =
    run.checks && [...new Set([...run.checks, ...run.findings.map(({ check }) => check ?? suite)])].sort();
  return {
    suite,
    day,
    runId,
    checks,
    findings: [...findings.values()],
    fingerprint: digest([checks, [...findings.keys()].sort()], 32),
    // "#" is escaped so that a run named "five#2" is not the second attempt of "five".
    summaryKey: (attempt) =>
      key(SUMMARY_TARGET, escapePart(runId, /[%:#]/g) + (attempt > 1 ? `#${attempt}` : "")),
  };
}

/** The finding_id: what stays the same about a finding from run to run. */
export function identify(
  suite: string,
  check: string,
  target: string,
  distinctions: (string | null | undefined)[] = [],
): string {
  return digest([suite, check, nfc(target), ...distinctions], 24);
}
