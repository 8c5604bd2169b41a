import type { Command, OptionValues } from "commander";
import { invalid, SuperviseError } from "../common/errors";
import type { Locations } from "../config/locations";
import { LABELS } from "../model/finding";
import { quote } from "../text/display";
import { likelySpelling } from "../text/spelling";

export interface Call<Format extends string = string> {
  /** The command's own options, named as the operations name them: run_id for --run-id. */
  options: OptionValues;
  args: string[];
  locations: Locations;
  format: Format;
}

interface Definition<Format extends string> {
  example: string;
  /** The first is the default. */
  formats: [Format, ...Format[]];
  /** Resolves to the exit status. */
  run(call: Call<Format>): Promise<number>;
}

/** Finishes a command with what all have in common: an example, the common options, and errors that name flags. */
export function define<Format extends string>(
  command: Command,
  { example, formats, run }: Definition<Format>,
): void {
  command
    .addHelpText("after", `\nFormats: ${formats.join(", ")}\n\nExample:\n  $ ${example}`)
    .action(async () => {
      const { format = formats[0], ...locations } = command.parent?.opts() ?? {};
      if (!formats.includes(format)) {
        const likely = likelySpelling(format, formats);
        throw invalid(
          `--format cannot be ${quote(format)} for ${command.name()}; use ${formats.join(", ")}${likely ? `; did you mean "${likely}"?` : ""}`,
        );
      }
      const options = Object.fromEntries(
        Object.entries(command.opts()).map(([key, value]) => [
          key.replace(/[A-Z]/g, "_$&").toLowerCase(),
          value,
        ]),
      );
      try {
        process.exitCode = await run({ options, args: command.args, locations, format });
      } catch (error) {
        throw error instanceof SuperviseError ? namingFlag(error, command) : error;
      }
    });
}

/** The user knows an operation's field as a flag. */
function namingFlag(error: SuperviseError, command: Command): SuperviseError {
  const { code, field = "", message } = error;
  const isFlag = [...command.options, ...(command.parent?.options ?? [])].some(
    ({ long }) => long === flagOf(field),
  );
  return isFlag
    ? new SuperviseError(code, flagOf(field) + message.slice(field.length), { cause: error })
    : error;
}

/** --run-id for run_id. */
export function flagOf(field: string): string {
  return `--${field.replaceAll("_", "-")}`;
}

/** Leaves it to the operation's schema to refuse what is not a whole number. */
export function toNumber(value: string): number {
  return /^\s*\d+\s*$/.test(value) ? Number(value) : Number.NaN;
}

export function withLabelFilters(command: Command): Command {
  for (const label of LABELS) command.option(`--${label} <name>`, `only the findings of this ${label}`);
  return command;
}
