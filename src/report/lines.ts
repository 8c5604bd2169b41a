import type { Ack, CheckRow, Message, Report, Status } from "../model/results";
import { oneLine } from "../text/display";
import type { Zone } from "../time/zone";

function joinLines(lines: string[]): string {
  return lines.map((line) => `${oneLine(line)}\n`).join("");
}

/** A value that stays one field of a line. */
function field(value: string): string {
  return /[\s"]/.test(value) ? JSON.stringify(value) : value;
}

function findingLines({ at, run_id, findings, resolved }: Omit<Message, "errors">): string[] {
  const lead = `${at} ${field(run_id)}`;
  return [
    ...findings
      .filter(({ acked }) => !acked)
      .map(
        ({ state, severity, check, target, text }) =>
          `${lead} ${state} ${severity} ${check} ${field(target)} ${text}`,
      ),
    ...resolved.map(
      ({ check, target, why }) =>
        `${lead} resolved ${check} ${field(target)}${why === "mended" ? "" : ` ${why}`}`,
    ),
  ];
}

/** A report for a log: one line per finding, and a last one for the summary. */
export function reportLines(report: Report): string {
  const { receipt, counts, errors, skipped, notes } = report;
  // A run that failed must not be found by a search for findings=0.
  const inconclusive = errors.length > 0 && !receipt && counts.findings === 0;
  const facts = {
    suite: report.suite,
    ...(inconclusive ? {} : counts),
    ...(receipt ? { recorded: receipt.recorded, replayed: receipt.replayed } : { recorded: "no" }),
    ...report.seen,
    last_run: report.last_run ?? "never",
    ...(skipped.length > 0 && { skipped: skipped.map(({ check }) => check).join(",") }),
    ...(errors.length > 0 && { incomplete: "yes" }),
    ...(notes.length > 0 && { hint: field(notes.join(" ")) }),
  };
  const summary = Object.entries(facts).map(([name, value]) => `${name}=${value}`);
  return joinLines([
    ...findingLines(report),
    `${report.at} ${field(report.run_id)} summary ${summary.join(" ")}`,
  ]);
}

/** What a notify command reads. */
export function messageLines(message: Message): string {
  const failures = message.errors.map((error) => `${message.at} ${field(message.run_id)} failed ${error}`);
  return joinLines([...failures, ...findingLines(message)]);
}

export function rowLines(rows: CheckRow[]): string {
  return joinLines(
    rows.map(({ day, run_id, suite, severity, check, target, text }) =>
      [day, field(run_id), suite, check ? `${severity} ${check}` : "summary", field(target), text].join(" "),
    ),
  );
}

/** `verb` is such as "acked". */
export function ackLines(acks: Ack[], verb: string, zone: Zone): string {
  return joinLines(
    acks.map(({ check, target, text, until, reason, standing }) => {
      const term = until === null ? "forever" : `until ${zone.format(Date.parse(until))}`;
      const whose = standing && text ? ` for ${text}` : "";
      return `${verb} ${check} ${field(target)}${whose}${verb === "unacked" ? "" : ` ${term}`}${reason === null ? "" : `: ${reason}`}`;
    }),
  );
}

/** A status for a log or for grep: its warnings, then a line for each finding that is not acknowledged. */
export function statusLines({ findings }: Status, warnings: string[]): string {
  const open = findings.filter(({ acked }) => !acked);
  return joinLines([
    ...warnings,
    ...open.map(
      ({ first_seen, suite, severity, check, target, text }) =>
        `${first_seen} ${suite} ${severity} ${check} ${field(target)} ${text}`,
    ),
    `summary open=${open.length} acked=${findings.length - open.length}`,
  ]);
}
