import { isatty } from "node:tty";
import { Command, CommanderError } from "commander";
import kleur from "kleur";
import { version } from "../../package.json";
import { messageOf, SuperviseError } from "../common/errors";
import { maskSecrets } from "../secrets/mask";
import { addAck, addUnack } from "./ack";
import { addInit } from "./init";
import { addListChecks } from "./list-checks";
import { addMcp } from "./mcp";
import { addOnce } from "./once";
import { print, warn } from "./output";
import { addRecordChecks } from "./record-checks";
import { addLintSeries, addRun } from "./run";
import { addSchedule } from "./schedule";
import { addShow } from "./show";
import { addStatus } from "./status";
import { addTestNotify } from "./test-notify";
import { addTrend } from "./trend";

const CLOSING_HELP = `
Exit status: 0 nothing at or above --fail-on; 1 such findings; 2 something could
not be checked, recorded or sent, or the call was wrong.

Example:
  $ supervise init --db automation.db
  $ supervise`;

export async function main(args: string[]): Promise<void> {
  // kleur would colour a log under FORCE_COLOR=1, and a terminal under FORCE_COLOR=0.
  kleur.enabled &&= isatty(1) && !["0", "false"].includes(process.env.FORCE_COLOR ?? "");
  try {
    await dispatch(args);
  } catch (error) {
    warn(explain(error));
    if (process.env.SUPERVISE_DEBUG === "1") console.error(maskSecrets(traceOf(error)));
    process.exitCode = 2;
  }
}

async function dispatch(args: string[]): Promise<void> {
  // Help is printed like any other output, so that a closed pipe is no crash.
  const help: string[] = [];
  try {
    await buildProgram((text) => help.push(text)).parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError && error.exitCode === 0)) throw error;
    await print(help.join(""));
  }
}

function buildProgram(writeOut: (text: string) => void): Command {
  const program = new Command("supervise")
    .description("Checks what an automation left in its database, and keeps a ledger of every verdict.")
    .version(version)
    .option("--db <path|url>", "the automation's database [SUPERVISE_DB]")
    .option("--ledger <path>", "by default app.checks.db beside app.db [SUPERVISE_LEDGER]")
    .option("--config <path>", "by default ./supervise.toml [SUPERVISE_CONFIG]")
    .option("--timezone <zone>", "defines the day, like America/New_York")
    .option("--format <format>", "text, json or another that the command's --help lists")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut, outputError: () => {} })
    .exitOverride();
  const run = addRun(program);
  const others = [
    addLintSeries,
    addStatus,
    addShow,
    addTrend,
    addAck,
    addUnack,
    addListChecks,
    addRecordChecks,
    addInit,
    addSchedule,
    addTestNotify,
    addOnce,
    addMcp,
  ];
  for (const add of others) add(program);
  return program.addHelpText("after", () => `\n${runOptionsHelp(run)}${CLOSING_HELP}`);
}

/** The default command's options belong in the first help that anyone reads. */
function runOptionsHelp(run: Command): string {
  const help = run.createHelp();
  help.prepareContext({ helpWidth: process.stdout.columns });
  const width = help.longestOptionTermLength(run, help);
  const items = run.options.map((option) =>
    help.formatItem(help.optionTerm(option), width, option.description, help),
  );
  return `Run options:\n${items.join("\n")}\n`;
}

function explain(error: unknown): string {
  if (error instanceof SuperviseError) return error.message;
  if (error instanceof CommanderError) {
    const message = error.code === "commander.help" ? "there is no such command" : error.message;
    return `${message
      .replace(/^error: /, "")
      .replaceAll("\n", " ")
      .replace(/\.$/, "")}; see supervise --help`;
  }
  return `an unexpected error stopped the command: ${messageOf(error)}; SUPERVISE_DEBUG=1 shows where`;
}

function traceOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? `${error.stack}\nCaused by ${traceOf(error.cause)}` : String(error.stack);
}
