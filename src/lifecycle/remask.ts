import type { Verdict } from "../model/finding";
import { maskJson, maskName, maskQuoted, maskSecrets, mayHoldSecret } from "../secrets/mask";
import { escapePart } from "../text/unicode";

// A recorded row never changes, but the rules for secrets grow. So what is read back is masked again on its way out.

type Said = Pick<Verdict, "kind" | "target" | "text" | "labels">;

/** `shownTarget` is the name by which its finding is known now. */
export function remask(verdict: Verdict, shownTarget = maskName(verdict.target)): Verdict {
  const { key, target, detail } = verdict;
  const inKey = (name: string): string => `:${escapePart(name, /[%:]/g)}:`;
  const mask = (text: string): string =>
    verdict.kind === "outside" ? maskQuoted(text, target) : maskSecrets(text);
  return {
    ...verdict,
    key: target === shownTarget ? key : key.replace(inKey(target), () => inKey(shownTarget)),
    target: shownTarget,
    text: remaskText(verdict),
    detail: mayHoldSecret(detail) ? JSON.stringify(maskJson(JSON.parse(detail), mask)) : detail,
  };
}

export function remaskText({ kind, target, text, labels }: Said): string {
  // These cite captions and links of the source, and have always masked an error before they quote it.
  if (kind === "event" || kind === "transient") return maskSecrets(text);
  // In "x/acme: post failed but may be live as ID: ERROR", the ids before the error are ours.
  const lead = kind === "state" && Object.keys(labels).length > 0 ? text.split(": ", 2).join(": ") : "";
  return maskQuoted(text, `${target} ${lead}`);
}
