import { compareText, entry } from "../common/collections";
import { progress } from "../common/progress";
import { LIMITS } from "../input/limits";
import { type Finding, SUMMARY_TARGET } from "../model/finding";
import { clip, excerpt, thousands } from "../text/display";
import type { SourceSpec } from "./mapping";
import { type Session, SqlMistake } from "./session";
import { readText } from "./values";

/** A custom check's findings, one per target. It throws for a mistake in the SQL. */
export async function queryCustom(
  session: Session,
  _spec: SourceSpec,
  { name, sql }: { name: string; sql: string },
): Promise<Finding[]> {
  progress(`running ${name}`);
  const view = await session.select(`custom:${name}`, sql);
  const lacking = ["target", "text"].find((column) => !view.columns.has(column));
  if (lacking) throw new SqlMistake(`its SELECT lacks the column ${lacking}`);

  const texts = new Map<string, Set<string>>();
  let rows = 0;
  await session.scan({ view, columns: ["target", "text"] }, (rawTarget, rawText) => {
    const target = readText(rawTarget);
    if (++rows > LIMITS.findings) throw new SqlMistake(`it gives over ${thousands(LIMITS.findings)} rows`);
    if (target === null || target === SUMMARY_TARGET || target.length > LIMITS.target) {
      throw new SqlMistake(
        `a target is NULL, blank, "${SUMMARY_TARGET}" or over ${thousands(LIMITS.target)} characters`,
      );
    }
    entry(texts, target, () => new Set()).add(
      excerpt(readText(rawText) ?? `found by ${name}`, LIMITS.text, target),
    );
  });
  return Array.from(texts, ([target, said]) => ({
    target,
    text: clip([...said].sort().join("; "), LIMITS.text),
  })).sort((a, b) => compareText(a.target, b.target));
}
