import type { Command } from "commander";
import { invalid } from "../common/errors";
import { resolveSetup, variable } from "../config/setup";
import { LINT_SERIES, SUPERVISE } from "../config/suites";
import { runId } from "../input/fields";
import type { Suite } from "../model/check";
import type { Report } from "../model/results";
import { withOwnReader } from "../reader/reader";
import { json, reportJsonLines } from "../report/json";
import { reportLines } from "../report/lines";
import { type Plan, planRun } from "../suite/plan";
import type { Output } from "../suite/present";
import { runSuite } from "../suite/run";
import { quote } from "../text/display";
import { suggest } from "../text/spelling";
import { allowBorrowingTz } from "../time/zone";
import { type Call, define } from "./command";
import { print, terminalColumns, warn } from "./output";
import { showProgress } from "./progress";

export const REPORT_FORMATS: ["text", "json", "jsonl"] = ["text", "json", "jsonl"];
type Format = (typeof REPORT_FORMATS)[number];

export function withRunOptions(command: Command): Command {
  const addNames = (list: string, earlier: string[] = []): string[] => [
    ...earlier,
    ...list.split(",").map((name) => name.trim()),
  ];
  return command
    .option("--run-id <id>", "name the run; a retry passes the same id [SUPERVISE_RUN_ID]")
    .option("--now <time>", "judge as at this time")
    .option("--since <time|all>", "report every event from this time on")
    .option("--check <a,b>", "run only these checks", addNames)
    .option("--dry-run", "write nothing and send nothing")
    .option("--only-new", "print only what no --only-new run has printed")
    .option("--adopt", "hand the ledger over to this database and config")
    .option(
      "--fail-on <severity>",
      "exit 1 from this severity up: error (the default), warning, note or never",
    );
}

export function addRun(program: Command): Command {
  const command = program
    .command("run", { isDefault: true })
    .description("check, record and print (the default)");
  define(withRunOptions(command).allowExcessArguments(), {
    example: "supervise --db automation.db --fail-on warning",
    formats: REPORT_FORMATS,
    run(call) {
      // As the default command, it is handed any word that names no other.
      const [word] = call.args;
      if (word === undefined) return runCommand(SUPERVISE, call);
      if (word.includes(".")) throw invalid(`${quote(word)} is not a command; name a database with --db`);
      throw invalid(
        `${quote(word)} is not a command; ${suggest(
          word,
          program.commands.map((known) => known.name()),
        )}`,
      );
    },
  });
  return command;
}

export function addLintSeries(program: Command): void {
  define(withRunOptions(program.command("lint-series").description("find captions that all sound alike")), {
    example: "supervise lint-series --db automation.db --fail-on warning",
    formats: REPORT_FORMATS,
    run: (call) => runCommand(LINT_SERIES, call),
  });
}

async function runCommand(suite: Suite, { options, locations, format }: Call<Format>): Promise<number> {
  allowBorrowingTz();
  const run_id = options.run_id ?? variable("SUPERVISE_RUN_ID", runId);
  const plan = planRun(suite, { ...options, run_id }, resolveSetup(locations));
  showProgress();
  const output: Output = {
    isLog: !process.stdout.isTTY,
    show: async (shown) => print(await render(shown, plan, format)),
  };
  const report = await runSuite(plan, output, withOwnReader);
  for (const error of report.errors) warn(error);
  return report.exit_status;
}

async function render(report: Report, plan: Plan, format: Format): Promise<string> {
  if (format === "json") return json(report);
  if (format === "jsonl") return reportJsonLines(report);
  if (plan.options.only_new && report.findings.every(({ acked }) => acked)) return "";
  const columns = terminalColumns();
  if (columns === undefined) return reportLines(report);
  const { terminalReport } = await import("../report/terminal");
  return terminalReport(report, plan.zone, columns);
}
