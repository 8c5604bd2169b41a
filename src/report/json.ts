import type { Report } from "../model/results";
import { oneLine } from "../text/display";

// JSON.stringify leaves C1 controls and line separators as they are. Their \u escapes are the same JSON.

export function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(/[^\n -~]+/g, oneLine)}\n`;
}

export function jsonLines(values: unknown[]): string {
  return values.map((value) => `${oneLine(JSON.stringify(value))}\n`).join("");
}

export function reportJsonLines({ findings, resolved, receipt, ...summary }: Report): string {
  const run = { suite: summary.suite, run_id: summary.run_id, at: summary.at };
  return jsonLines([
    ...findings.map((finding) => ({ type: "finding", ...run, ...finding })),
    ...resolved.map((finding) => ({ type: "resolved", ...run, ...finding })),
    { type: "summary", ...summary, receipt },
  ]);
}
