import type { Channel } from "../lifecycle/due";
import type { Report } from "../model/results";
import { type Due, deliver } from "./deliver";
import type { Plan } from "./plan";
import type { Recording } from "./record";
import { withErrors, withFindings } from "./report";

/** Where a report goes. */
export interface Output {
  /** True for a pipe or a file, which someone may read much later. */
  isLog: boolean;
  /** Resolves to whether the report reached its reader. */
  show(report: Report): Promise<boolean>;
}

/** The channels that a run's own output serves. */
export function outputChannels({ options, checks }: Plan, { isLog }: Output): Channel[] {
  const common = { minSeverity: "note", reportsResolved: false } as const;
  const onlyNew: Channel = { ...common, name: "only-new", kinds: ["state", "event", "transient"] };
  // Every run prints the states that hold, but an event is printed on one day, which a log must not miss.
  const log: Channel = {
    ...common,
    name: "log",
    kinds: ["event"],
    startsAtBeginning: true,
    checks: options.check && checks.map(({ check }) => check.name),
  };
  return [...(options.only_new ? [onlyNew] : []), ...(isLog ? [log] : [])];
}

/** Shows the report with what is due on the output's channels, and marks that as delivered if it arrived. */
export async function present(
  plan: Plan,
  recording: Recording,
  whole: Report,
  output: Output,
  channels: Channel[],
): Promise<Report> {
  // Without the ledger there is no telling what is due, so all is shown.
  const showsOnlyDue = plan.options.only_new && !recording.failure;
  let report = whole;
  const errors = await deliver(plan, recording, channels, async (due) => {
    report = showsOnlyDue
      ? withErrors(plan, { ...whole, ...due }, [])
      : withFindings(plan, whole, notYetIn(whole, due));
    const arrived = await output.show(report);
    if (!arrived && showsOnlyDue && due.findings.length > 0) {
      throw new Error("the output was closed early; what is new stays due for the next run");
    }
    return arrived;
  });
  return withErrors(plan, report, errors);
}

function notYetIn({ findings }: Report, due: Due): Due["findings"] {
  if (due.findings.length === 0) return [];
  const keys = new Set(findings.map(({ key }) => key));
  return due.findings.filter(({ key }) => !keys.has(key));
}
