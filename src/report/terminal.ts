import { formatDistanceStrict } from "date-fns/formatDistanceStrict";
import kleur from "kleur";
import { groupBy } from "../common/collections";
import { worstFirst } from "../common/severity";
import type { CheckRow, Report, ReportedFinding } from "../model/results";
import { oneLine, plural, thousands } from "../text/display";
import type { Zone } from "../time/zone";
import { type Fold, foldByCause } from "./fold";
import { blocks, PAINT, paragraph, section } from "./screen";

const MOST_CAUSES = 6;
const MOST_TARGETS = 6;

/** A report for a person: new findings first and whole, ongoing ones folded by cause. */
export function terminalReport(report: Report, zone: Zone, columns: number): string {
  const shown = report.findings.filter(({ acked }) => !acked).sort(worstFirst);
  const inState = (state: string): ReportedFinding[][] => [
    ...groupBy(
      shown.filter((finding) => finding.state === state),
      ({ check }) => check,
    ).values(),
  ];
  const fresh = inState("new").flatMap((group) => group.flatMap((finding) => entry([finding], "", columns)));
  const ongoing = inState("ongoing").flatMap((group) => foldedEntries(group, report.at, columns));
  const resolved = Array.from(
    groupBy(report.resolved, ({ why, check }) => `${kleur.green(why.padEnd(7))}  ${check}`),
    ([title, group]) => paragraph(`${title}  ${targets(group)}`, 2, columns),
  );
  const when = `${report.suite} · ${zone.format(Date.parse(report.at))} · run ${oneLine(report.run_id)}`;
  return blocks(
    [headline(report), paragraph(kleur.dim(when), 0, columns)],
    section("New", fresh),
    section("Ongoing", ongoing),
    section("Resolved", resolved),
    footer(report).map((line) => paragraph(kleur.dim(line), 0, columns)),
    report.notes.map((note) => paragraph(note, 0, columns)),
  );
}

function headline({ counts, errors }: Report): string {
  const fresh = `${thousands(counts.new)} new`;
  return [
    kleur.bold(counts.new > 0 ? kleur.yellow(fresh) : fresh),
    kleur.bold(`${thousands(counts.ongoing)} ongoing`),
    kleur.bold(`${thousands(counts.resolved)} resolved`),
    ...(counts.acked > 0 ? [`${thousands(counts.acked)} acknowledged`] : []),
    ...(errors.length > 0 ? [kleur.red("but the run is incomplete")] : []),
  ].join(", ");
}

function foldedEntries(findings: ReportedFinding[], now: string, columns: number): string[] {
  const folds = foldByCause(findings);
  const lines = folds.slice(0, MOST_CAUSES).flatMap((fold) => {
    const oldest = fold.map(({ first_seen }) => first_seen).sort()[0] ?? now;
    return entry(fold, `${fold.length > 1 ? "oldest seen" : "first seen"} ${ago(oldest, now)}`, columns);
  });
  const rest = folds.slice(MOST_CAUSES).flat();
  if (rest.length === 0) return lines;
  return [
    ...lines,
    paragraph(
      kleur.dim(`and ${thousands(rest.length)} more of ${rest[0]?.check}; pipe the output to see all`),
      11,
      columns,
    ),
  ];
}

function entry(fold: Fold, age: string, columns: number): string[] {
  const [{ severity, check, target, text }, ...others] = fold;
  const title = `${kleur.bold(check)}  ${oneLine(target)}${age && kleur.dim(`  ${age}`)}`;
  return [
    `  ${PAINT[severity](severity.padEnd(7))}  ${paragraph(title, 11, columns).trimStart()}`,
    paragraph(oneLine(text), 11, columns),
    ...(others.length > 0
      ? [paragraph(kleur.dim(`and ${thousands(others.length)} like it: ${targets(others)}`), 11, columns)]
      : []),
  ];
}

function targets(findings: { target: string }[]): string {
  const listed = findings.slice(0, MOST_TARGETS).map(({ target }) => oneLine(target));
  return (
    listed.join(", ") +
    (findings.length > MOST_TARGETS ? `, +${thousands(findings.length - MOST_TARGETS)}` : "")
  );
}

function footer({ suite, seen, checked, skipped, receipt, last_run, at }: Report): string[] {
  return [
    `Today: ${plural(seen.runs, "run")} and ${plural(seen.engagements, "engagement")}. In the queue: ${plural(seen.posts, "post")}.`,
    `Ran ${plural(checked.length, "check")}.` +
      (skipped.length > 0
        ? ` Skipped ${skipped.map(({ check, reason }) => `${check} (${reason})`).join(", ")}.`
        : ""),
    `${receipt ? `${thousands(receipt.recorded)} recorded, ${thousands(receipt.replayed)} replayed.` : "Not recorded."} ` +
      (last_run ? `Last run: ${ago(last_run, at)}.` : `No earlier run of ${suite}.`),
  ];
}

function ago(then: string, now: string): string {
  return formatDistanceStrict(then, now, { addSuffix: true });
}

/** Ledger rows under a heading for each run. */
export function terminalRows(rows: CheckRow[], columns: number): string {
  const runs = groupBy(rows, ({ day, suite, run_id }) => `${day} · ${suite} · run ${oneLine(run_id)}`);
  const line = ({ severity, check, target, text }: CheckRow): string[] =>
    severity && check
      ? entry([{ severity, check, target, text } as ReportedFinding], "", columns)
      : [`  summary  ${oneLine(text)}`];
  return blocks(
    ...Array.from(runs, ([run, group]) => [paragraph(kleur.bold(run), 0, columns), ...group.flatMap(line)]),
  );
}
