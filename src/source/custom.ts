import { compareText, entry } from "../common/collections";
import { progress } from "../common/progress";
import { LIMITS } from "../input/limits";
import { type Finding, SUMMARY_TARGET } from "../model/check";
import { clip, excerpt, thousands } from "../text/display";
import type { SourceSpec } from "./mapping";
import { type Connection, scan } from "./sqlite/connection";
import { readText } from "./values";
import { blamingSql, createView, SqlMistake } from "./view";

/** A custom check's findings, one per target. It throws for a mistake in the SQL. */
export function queryCustom(
  db: Connection,
  _source: SourceSpec,
  { name, sql }: { name: string; sql: string },
): Finding[] {
  progress(`running ${name}`);
  return Array.from(textsByTarget(db, name, sql), ([target, texts]) => ({
    target,
    text: clip([...texts].sort().join("; "), LIMITS.text),
  })).sort((a, b) => compareText(a.target, b.target));
}

function textsByTarget(db: Connection, name: string, sql: string): Map<string, Set<string>> {
  const view = createView(db, `custom:${name}`, sql);
  const lacking = ["target", "text"].find((column) => !view.columns.has(column));
  if (lacking) throw new SqlMistake(`its SELECT lacks the column ${lacking}`);

  const texts = new Map<string, Set<string>>();
  let rows = 0;
  blamingSql(() =>
    scan(db, { columns: ["target", "text"], from: view.name }, (rawTarget, rawText) => {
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
    }),
  );
  return texts;
}
