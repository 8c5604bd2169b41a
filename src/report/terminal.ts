import kleur from "kleur";
import { groupBy } from "../common/collections";
import type { CheckRow, Report, Status } from "../model/results";
import { oneLine, plural, thousands } from "../text/display";
import type { Zone } from "../time/zone";
import { ago } from "./ago";
import { blocks, section } from "./blocks";
import { foldedEntries, screenEntry } from "./entries";
import { aFewTargets, foldByCause } from "./fold";
import { paragraph } from "./screen";
import { lastRunsOf, silentSuites, statusHeadline } from "./status";

/** A report for a person: an entry for each cause, those with something new first. */
export function terminalReport(report: Report, zone: Zone, columns: number): string {
  const folds = foldByCause(report.findings.filter(({ acked }) => !acked));
  const entries = (isNew: boolean): string[] =>
    foldedEntries(
      folds.filter(({ fresh }) => fresh > 0 === isNew),
      report.at,
      columns,
    );
  const resolved = Array.from(
    groupBy(report.resolved, ({ why, check }) => `${kleur.green(why.padEnd(7))}  ${check}`),
    ([title, group]) => paragraph(`${title}  ${aFewTargets(group)}`, 2, columns),
  );
  const when = `${report.suite} · ${zone.format(Date.parse(report.at))} · run ${oneLine(report.run_id)}`;
  return blocks(
    [headline(report), paragraph(kleur.dim(when), 0, columns)],
    section("New", entries(true)),
    section("Ongoing", entries(false)),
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

function footer({ suite, seen, queued, checked, skipped, receipt, last_run, at }: Report): string[] {
  return [
    `Today: ${plural(seen.runs, "run")} and ${plural(seen.engagements, "engagement")}. In the queue: ${plural(queued, "post")}.`,
    `Ran ${plural(checked.length, "check")}.` +
      (skipped.length > 0
        ? ` Skipped ${skipped.map(({ check, reason }) => `${check} (${reason})`).join(", ")}.`
        : ""),
    `${receipt ? `${thousands(receipt.recorded)} recorded, ${thousands(receipt.replayed)} replayed.` : "Not recorded."} ` +
      (last_run ? `Last run: ${ago(last_run, at)}.` : `No earlier run of ${suite}.`),
  ];
}

/** Ledger rows under a heading for each run. */
export function terminalRows(rows: CheckRow[], columns: number): string {
  const runs = groupBy(rows, ({ day, suite, run_id }) => `${day} · ${suite} · run ${oneLine(run_id)}`);
  const line = ({ severity, check, target, text }: CheckRow): string[] =>
    severity && check
      ? screenEntry({ severity, check }, oneLine(target), "", [oneLine(text)], columns)
      : [`  summary  ${oneLine(text)}`];
  return blocks(
    ...Array.from(runs, ([run, group]) => [paragraph(kleur.bold(run), 0, columns), ...group.flatMap(line)]),
  );
}

export function terminalStatus(status: Status, zone: Zone, columns: number): string {
  const folds = foldByCause(status.findings.filter(({ acked }) => !acked));
  return blocks(
    silentSuites(status).map((line) => paragraph(kleur.red(line), 0, columns)),
    [kleur.bold(statusHeadline(status)), ...lastRunsOf(status, zone).map((line) => kleur.dim(line))],
    foldedEntries(folds, status.at, columns),
  );
}
