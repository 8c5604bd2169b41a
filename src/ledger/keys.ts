import { entry } from "../common/collections";
import { progress } from "../common/progress";
import { causeOf } from "../model/cause";
import { type Judged, type Labels, SUMMARY_TARGET, type Verdict } from "../model/finding";
import { maskJson, maskName, maskQuoted, maskSecrets } from "../secrets/mask";
import { escapePart, nfc } from "../text/unicode";
import { canonicalJson, digest } from "./fingerprint";

// The only place that builds keys: one for each finding, and one for the run's summary.

/** A run is its suite, day and run id. */
export interface RunName {
  suite: string;
  day: string;
  runId: string;
}

const DIGEST_DIGITS = 16;

/** Keys and masks a run's findings. An exact repeat is one finding. */
export function toVerdicts(run: RunName, findings: Judged[]): Verdict[] {
  const verdicts = new Map<string, Verdict>();
  const causes = new Map<string, string>();
  const maskedLabels = new Map<string, Labels>();
  for (const finding of findings) {
    progress("building keys", verdicts.size);
    const { check, kind, severity, at, extent } = finding;
    const [target, text, id] = [nfc(finding.target), nfc(finding.text), finding.id && nfc(finding.id)];
    const detail = finding.detail ? canonicalJson(finding.detail) : "{}";
    const givenLabels = JSON.stringify(finding.labels ?? {});
    const labels = entry(
      maskedLabels,
      givenLabels,
      () => maskJson(JSON.parse(canonicalJson(finding.labels ?? {})), maskName) as Labels,
    );
    const shown = maskName(target);
    // A built-in check has masked the errors that it quotes, and the ids that it cites must stay.
    const mask = kind === "outside" ? (words: string): string => maskQuoted(words, target) : maskSecrets;

    // Digests are of what was said and not of what is shown, so that masking cannot make two findings one.
    const distinctions = kind === "outside" && givenLabels !== "{}" ? [canonicalJson(finding.labels)] : [];
    const said = [check, severity, text, detail, id, ...distinctions, ...(shown === target ? [] : [target])];
    const key = keyOf(run, shown, digest(said, DIGEST_DIGITS));
    const identity = kind === "outside" ? [id, id ? null : text, ...distinctions] : [];
    const reason = finding.reason ?? text;
    verdicts.set(kind === "outside" ? key : `${key} ${at} ${givenLabels}`, {
      key,
      findingId: digest([run.suite, check, target, ...identity], 24),
      check,
      kind,
      target: shown,
      severity,
      text: mask(text),
      detail: finding.detail ? canonicalJson(maskJson(finding.detail, mask)) : detail,
      labels,
      cause: entry(causes, `${check} ${givenLabels} ${reason}`, () =>
        causeOf(check, mask(nfc(reason)), labels),
      ),
      at,
      extent,
    });
  }
  return [...verdicts.values()];
}

/** For a finding that is not its target's first: an id and a key of its own. */
export function rename(verdict: Verdict, occasion: string, known: string | undefined): Verdict {
  const findingId = known ?? digest([verdict.findingId, occasion], 24);
  const key = verdict.key.slice(0, -DIGEST_DIGITS) + digest([verdict.key, findingId], DIGEST_DIGITS);
  return { ...verdict, findingId, key };
}

/** "#" is escaped so that a run named "five#2" is not the second attempt of "five". */
export function summaryKey(run: RunName, attempt: number): string {
  return keyOf(
    run,
    SUMMARY_TARGET,
    escapePart(nfc(run.runId), /[%:#]/g) + (attempt > 1 ? `#${attempt}` : ""),
  );
}

/** The same for two calls that say the same, in whatever order. */
export function runFingerprint(checks: string[] | null, verdicts: Verdict[]): string {
  return digest([checks, verdicts.map(({ key }) => key).sort()], 32);
}

function keyOf({ suite, day }: RunName, target: string, last: string): string {
  return `${suite}:${escapePart(target, /[%:]/g)}:${day}:${last}`;
}
