import type { Verdict } from "../model/finding";
import { maskJson, maskQuoted, maskSecrets, mayHoldSecret } from "../secrets/mask";
import { escapePart } from "../text/unicode";

// A recorded row never changes, but format 1 masked less. Its migration keeps a masked copy beside such a row.

type Said = Pick<Verdict, "kind" | "target" | "text" | "labels">;
type Recorded = Said & Pick<Verdict, "key" | "detail">;

/** The fields that today's rules mask further, if any. `shownTarget` is the name by which its finding is known now. */
export function remask(row: Recorded, shownTarget: string): Partial<Recorded> | undefined {
  const { kind, key, target, detail } = row;
  const inKey = (name: string): string => `:${escapePart(name, /[%:]/g)}:`;
  const mask = (text: string): string => (kind === "outside" ? maskQuoted(text, target) : maskSecrets(text));
  const masked = {
    key: key.replace(inKey(target), () => inKey(shownTarget)),
    target: shownTarget,
    text: remaskText(row),
    detail: mayHoldSecret(detail) ? JSON.stringify(maskJson(JSON.parse(detail), mask)) : detail,
  };
  const changed = Object.entries(masked).filter(([field, value]) => value !== row[field as keyof Recorded]);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

export function remaskText({ kind, target, text, labels }: Said): string {
  // These cite captions and links of the source, and quoted no error.
  if (kind === "event" || kind === "transient") return maskSecrets(text);
  // In "x/acme: post failed but may be live as ID: ERROR", the ids before the error are ours.
  const lead = kind === "state" && Object.keys(labels).length > 0 ? text.split(": ", 2).join(": ") : "";
  return maskQuoted(text, `${target} ${lead}`);
}
