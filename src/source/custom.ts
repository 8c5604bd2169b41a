import { compareText, entry } from "../common/collections";
import { progress } from "../common/progress";
import { LIMITS } from "../input/limits";
import { type Finding, LABELS, labelsKey, labelsOf, SUMMARY_TARGET } from "../model/finding";
import { clip, excerpt, quote, thousands } from "../text/display";
import { foldName } from "../text/unicode";
import type { SourceSpec } from "./mapping";
import { openViews, zoneOf } from "./mapping";
import type { Raw } from "./session";
import { type Session, SqlMistake } from "./session";
import { replaceInCode } from "./sql-text";
import { readText, readTime } from "./values";

export interface CustomRequest {
  name: string;
  sql: string;
  now: number;
  /** Events from before this are not needed. */
  from: number;
}

/** A custom check's findings, one per target, labels and time. It throws for a mistake in the SQL. */
export async function queryCustom(
  session: Session,
  spec: SourceSpec,
  { name, sql, now, from }: CustomRequest,
): Promise<Finding[]> {
  progress(`running ${name}`);
  if (/supervise_/i.test(sql)) await openViews(session, spec);
  const view = await session.select(
    "supervise_custom",
    replaceInCode(session.engine, sql, /(?<!:):now\b/gi, session.timeLiteral(now)),
  );
  const lacking = ["target", "text"].find((column) => !view.columns.has(column));
  if (lacking) throw new SqlMistake(`its SELECT lacks the column ${lacking}`);

  const found = new Map<string, Omit<Finding, "text"> & { texts: Set<string> }>();
  let rows = 0;
  await session.scan(
    { view, columns: ["target", "text", "at", ...LABELS] },
    (rawTarget, rawText, rawAt, ...rawLabels) => {
      const at = view.columns.has("at") ? timeOf(rawAt, spec) : undefined;
      if (at !== undefined && at < from) return;
      if (++rows > LIMITS.findings) throw new SqlMistake(`it gives over ${thousands(LIMITS.findings)} rows`);
      const target = targetOf(rawTarget);
      const [platform, account, phase] = rawLabels.map((raw) => clip(readText(raw) ?? "", LIMITS.label));
      const labels = labelsOf({
        platform: foldName(platform ?? ""),
        account: foldName(account ?? ""),
        phase,
      });
      const finding = entry(found, `${target} ${at ?? labelsKey(labels)}`, () => ({
        target,
        at,
        labels,
        texts: new Set<string>(),
      }));
      finding.texts.add(excerpt(readText(rawText) ?? `found by ${name}`, LIMITS.text, target));
    },
  );
  return [...found]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, { texts, ...finding }]) => ({
      ...finding,
      text: clip([...texts].sort().join("; "), LIMITS.text),
    }));
}

function targetOf(raw: Raw): string {
  const target = readText(raw);
  if (target !== null && target !== SUMMARY_TARGET && target.length <= LIMITS.target) return target;
  throw new SqlMistake(
    `a target is NULL, blank, "${SUMMARY_TARGET}" or over ${thousands(LIMITS.target)} characters`,
  );
}

function timeOf(raw: Raw, spec: SourceSpec): number {
  const time = readTime(raw, zoneOf(spec));
  if (typeof time === "number") return time;
  throw new SqlMistake(
    `its column at holds ${time === null ? "NULL" : quote(String(readText(raw)), 40)}, which is not a time`,
  );
}
