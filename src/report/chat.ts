import { groupBy } from "../common/collections";
import { worstFirst } from "../common/severity";
import type { Message, ReportedFinding, Resolved } from "../model/results";
import { clip, oneLine, plural, thousands } from "../text/display";
import type { Fold } from "./fold";
import { aFewTargets, foldByCause } from "./fold";

const LONGEST_LINE = 600;
/** The share of a message that is kept free for its heading. */
const HEADING = 0.2;
/** Kept free for the line that says what was cut. */
const LAST_LINE = 150;
/** Of one check. Its further causes come after those of the other checks, which a flood must not push out. */
const FIRST_CAUSES = 5;

/** What a service can take. */
export interface Medium {
  limit: number;
  /** How much of the limit an escaped line takes. */
  sizeOf(line: string): number;
  escape(line: string): string;
}

export type News = Pick<Message, "findings" | "resolved">;
export type Item = ReportedFinding | Resolved;

/** One line of a message, and what it stands for. */
export interface Entry {
  line: string;
  items: Item[];
}

/** What one message has for its lines. */
export function roomIn({ limit }: Medium): number {
  return limit * (1 - HEADING) - LAST_LINE;
}

/** How much of that room a line takes. */
export function sizeIn(medium: Medium, line: string): number {
  return 1 + medium.sizeOf(fitted(line, medium));
}

/** Counts per check first, then the worst findings, then what was cut. */
export function chatLines(message: Message, medium: Medium): string[] {
  const lines = [...message.errors, ...chatEntries(message).map(({ line }) => line)];
  const kept = [escapeWithin(headingOf(message), medium.limit * HEADING, medium)];
  let size = 0;
  for (const [index, line] of lines.entries()) {
    size += sizeIn(medium, line);
    if (size > roomIn(medium))
      return [...kept, `… and ${plural(lines.length - index, "more line")}, cut here; see supervise status`];
    kept.push(fitted(line, medium));
  }
  return kept;
}

/** An entry for each cause. The resolutions come last, since some are of those very findings. */
export function chatEntries({ findings, resolved }: News): Entry[] {
  const byCheck = [...groupBy(foldByCause(findings), ({ first }) => first.check).values()];
  const folds = [
    ...byCheck.flatMap((its) => its.slice(0, FIRST_CAUSES)),
    ...byCheck.flatMap((its) => its.slice(FIRST_CAUSES)),
  ];
  return [
    ...folds.map((fold) => ({ line: foldLine(fold), items: fold.findings })),
    ...Array.from(groupBy(resolved, ({ check, why }) => `${check} ${why}`).values(), (items) => ({
      line: resolvedLine(items),
      items,
    })),
  ];
}

function fitted(line: string, medium: Medium): string {
  return escapeWithin(clip(line, LONGEST_LINE), roomIn(medium) - 1, medium);
}

/** Cuts before escaping, so that no escape is cut in half. */
function escapeWithin(line: string, room: number, medium: Medium): string {
  for (let length = Math.floor(room); ; length = Math.floor(length * 0.9)) {
    const escaped = medium.escape(clip(oneLine(line), length));
    if (medium.sizeOf(escaped) <= room) return escaped;
  }
}

function headingOf({ suite, run_id, findings, resolved, errors }: Message): string {
  const worst = findings.toSorted(worstFirst);
  const counts = Array.from(
    groupBy(worst, ({ check }) => check),
    ([check, group]) => `${thousands(group.length)} ${check}`,
  );
  if (resolved.length > 0) counts.push(`${thousands(resolved.length)} resolved`);
  const summary = errors.length > 0 ? "the run failed" : counts.join(", ") || "a test, with no findings";
  return `${suite}: ${summary} (run ${clip(run_id, 60)})`;
}

/** A reader takes a bare "resolved" to mean that it was mended. */
function resolvedLine(group: Resolved[]): string {
  const { check, why } = group[0] as Resolved;
  return `resolved ${check} ${aFewTargets(group)}${why === "mended" ? "" : ` (${why})`}`;
}

function foldLine({ first: { severity, check, target, text }, findings, since, whose }: Fold): string {
  if (findings.length === 1) return `${severity} ${check} ${target}: ${text}`;
  const scope = `${plural(findings.length, "finding")} since ${since.slice(0, 10)} (${aFewTargets(findings)})`;
  return `${severity} ${check}, ${scope}${whose ? ` for ${whose}, such as` : ":"} ${text}`;
}
