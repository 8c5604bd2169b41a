import { groupBy } from "../common/collections";
import { LABELS } from "../model/finding";
import type { Status } from "../model/results";

/** The text format. Acknowledged findings are left out, so that an ack quiets Grafana too. */
export function prometheus({ suites, findings }: Status): string {
  const open = groupBy(
    findings.filter(({ acked }) => !acked),
    ({ suite, check, severity, labels }) =>
      series({
        suite,
        check,
        severity,
        ...Object.fromEntries(LABELS.map((label) => [label, labels[label] ?? ""])),
      }),
  );
  const lastRuns = suites.flatMap(({ suite, last_run }) =>
    last_run ? `${series({ suite })} ${Date.parse(last_run) / 1000}` : [],
  );
  return (
    gauge(
      "supervise_open_findings",
      "Open states, and events of the last seven days.",
      Array.from(open, ([name, its]) => `${name} ${its.length}`),
    ) + gauge("supervise_last_run_timestamp_seconds", "When the suite last ran.", lastRuns)
  );
}

function gauge(name: string, help: string, samples: string[]): string {
  return `# HELP ${name} ${help}\n# TYPE ${name} gauge\n${samples.map((sample) => `${name}${sample}\n`).join("")}`;
}

function series(labels: Record<string, string>): string {
  const escaped = (value: string): string => value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n");
  return `{${Object.entries(labels).map(([name, value]) => `${name}="${escaped(value)}"`)}}`;
}
