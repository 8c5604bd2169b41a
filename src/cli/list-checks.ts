import type { Command } from "commander";
import type { CheckRow } from "../model/results";
import { json, jsonLines } from "../report/json";
import { rowLines } from "../report/lines";
import { plural } from "../text/display";
import { define, toNumber, withLabelFilters } from "./command";
import { print, terminalColumns, warn } from "./output";

export function addListChecks(program: Command): void {
  const command = withLabelFilters(program.command("list-checks"))
    .description("print the ledger's rows, newest first")
    .option("--suite <name>", "of this suite")
    .option("--check <name>", "of this check")
    .option("--target <target>", "about this target")
    .option("--day <YYYY-MM-DD>", "of this day")
    .option("--run-id <id>", "all that this run saw, with its replays and summary")
    .option("--key <key>", "the row with this key")
    .option("--summaries", "only the runs' summaries")
    .option("--limit <rows>", "100 by default; 0 for all", toNumber);
  define(command, {
    example: "supervise list-checks --check pacing --day 2026-09-18",
    formats: ["text", "json", "jsonl"],
    async run({ options, locations, format }) {
      const { listChecks } = await import("../operations/list-checks");
      const { rows, next_cursor } = listChecks(options, locations);
      await print(await { text: asText, json, jsonl: jsonLines }[format](rows));
      if (next_cursor !== null)
        warn(`the list is cut at ${plural(rows.length, "row")}; there are more: use --limit 0 for all`);
      return 0;
    },
  });
}

async function asText(rows: CheckRow[]): Promise<string> {
  const columns = terminalColumns();
  if (columns === undefined) return rowLines(rows);
  return rows.length === 0
    ? "No rows match.\n"
    : (await import("../report/terminal")).terminalRows(rows, columns);
}
