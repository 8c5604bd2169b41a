import { type Finding, SUMMARY_TARGET } from "../check/check";
import { compareText, entry } from "../collections";
import { LIMITS } from "../input/limits";
import { excerpt, thousands } from "../text/display";
import { maskSecrets } from "../text/secrets";
import { type Connection, scan } from "./connection";
import { readText } from "./values";
import { blamingSql, createView, SqlMistake } from "./view";

/** A custom check's findings, one per target, or the mistake in its SQL. */
export function queryCustom(db: Connection, name: string, sql: string): Finding[] | SqlMistake {
  try {
    return Array.from(textsByTarget(db, name, sql), ([target, texts]) => ({
      target,
      text: excerpt([...texts].sort().join("; "), LIMITS.text),
    })).sort((a, b) => compareText(a.target, b.target));
  } catch (error) {
    if (error instanceof SqlMistake) return error;
    throw error;
  }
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
      entry(texts, maskSecrets(target), () => new Set()).add(
        excerpt(readText(rawText) ?? `found by ${name}`, LIMITS.text),
      );
    }),
  );
  return texts;
}
