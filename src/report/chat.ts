import { groupBy } from "../common/collections";
import { worstFirst } from "../common/severity";
import type { Message } from "../model/results";
import { clip, oneLine, plural, thousands } from "../text/display";
import type { Fold } from "./fold";
import { aFewTargets, foldByCause } from "./fold";

const LONGEST_LINE = 600;
/** Kept free for the line that says what was cut. */
const LAST_LINE = 200;

/** What a service can take. */
export interface Medium {
  limit: number;
  /** How much of the limit an escaped line takes. */
  sizeOf(line: string): number;
  escape(line: string): string;
}

/** Counts per check first, then the worst findings, then what was cut. */
export function chatLines(message: Message, medium: Medium): string[] {
  const budget = medium.limit - LAST_LINE;
  const [heading, ...lines] = allLines(message);
  // The heading leaves room for one line at least.
  const kept = [escapeWithin(heading, budget * 0.4, medium)];
  let size = medium.sizeOf(kept.join());
  for (const [index, line] of lines.entries()) {
    const fitted = escapeWithin(clip(line, LONGEST_LINE), budget * 0.55, medium);
    size += 1 + medium.sizeOf(fitted);
    if (size > budget)
      return [...kept, `… and ${plural(lines.length - index, "more line")}, cut here; see supervise status`];
    kept.push(fitted);
  }
  return kept;
}

/** Cuts before escaping, so that no escape is cut in half. */
function escapeWithin(line: string, room: number, medium: Medium): string {
  for (let length = Math.floor(room); ; length = Math.floor(length * 0.9)) {
    const escaped = medium.escape(clip(oneLine(line), length));
    if (medium.sizeOf(escaped) <= room) return escaped;
  }
}

function allLines({ suite, run_id, findings, resolved, errors }: Message): [string, ...string[]] {
  const worst = findings.toSorted(worstFirst);
  const counts = Array.from(
    groupBy(worst, ({ check }) => check),
    ([check, group]) => `${thousands(group.length)} ${check}`,
  );
  if (resolved.length > 0) counts.push(`${thousands(resolved.length)} resolved`);
  const summary = errors.length > 0 ? "the run failed" : counts.join(", ") || "a test, with no findings";
  return [
    `${suite}: ${summary} (run ${clip(run_id, 60)})`,
    ...errors,
    ...foldByCause(findings).map(foldLine),
    ...Array.from(
      groupBy(resolved, ({ check }) => check),
      ([check, group]) => `resolved ${check} ${aFewTargets(group)}`,
    ),
  ];
}

function foldLine({ first: { severity, check, target, text }, findings, since, whose }: Fold): string {
  if (findings.length === 1) return `${severity} ${check} ${target}: ${text}`;
  const scope = `${plural(findings.length, "finding")} since ${since.slice(0, 10)} (${aFewTargets(findings)})`;
  return `${severity} ${check}, ${scope}${whose ? ` for ${whose}, such as` : ":"} ${text}`;
}
