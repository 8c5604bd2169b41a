import { memoize } from "../common/collections";
import { progress } from "../common/progress";
import { causeFinder } from "../model/cause";
import { type Judged, type Labels, labelsKey, SUMMARY_TARGET, type Verdict } from "../model/finding";
import { maskJson, maskName, maskQuoted, maskSecrets, mayHoldSecret } from "../secrets/mask";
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

/** Keys and masks a run's findings. */
export function toVerdicts(run: RunName, findings: Judged[]): Verdict[] {
  const describeLabels = memoize((given: string) => {
    const json = canonicalJson(JSON.parse(given));
    const labels = maskJson(JSON.parse(json), maskName) as Labels;
    return { json, labels, causeOf: causeFinder(labels) };
  });
  return findings.map((finding, index) => {
    progress("building keys", index);
    const { check, kind, severity, at, extent } = finding;
    const target = nfc(finding.target);
    const text = nfc(finding.text);
    const id = finding.id && nfc(finding.id);
    const detail = finding.detail ? canonicalJson(finding.detail) : "{}";
    const { json, labels, causeOf } = describeLabels(finding.labels ? JSON.stringify(finding.labels) : "{}");
    // A built-in check has masked the errors that it quotes, and the ids that it cites must stay.
    const mask = kind === "outside" ? (words: string): string => maskQuoted(words, target) : maskSecrets;
    const shownTarget = maskName(target);
    const shownText = mask(text);

    // Digests are of what was said and not of what is shown, so that masking cannot make two findings one.
    const said = [check, severity, text, detail, id];
    const identity: (string | null | undefined)[] = [run.suite, check, target];
    if (kind === "outside") identity.push(id, id ? null : text);
    if (kind === "outside" && json !== "{}") for (const parts of [said, identity]) parts.push(json);
    if (shownTarget !== target) said.push(target);
    return {
      key: keyOf(run, shownTarget, digest(said, DIGEST_DIGITS)),
      findingId: digest(identity, 24),
      check,
      kind,
      target: shownTarget,
      severity,
      text: shownText,
      detail: mayHoldSecret(detail) ? canonicalJson(maskJson(finding.detail, mask)) : detail,
      labels,
      cause: causeOf(check, finding.reason === undefined ? shownText : maskSecrets(nfc(finding.reason))),
      at,
      extent,
    };
  });
}

/** For a finding that is not its target's first: an id and a key of its own. */
export function rename(verdict: Verdict, known: string | undefined): Verdict {
  const occasion = `${verdict.kind} ${verdict.at ?? labelsKey(verdict.labels)}`;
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
