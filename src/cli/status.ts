import type { Command } from "commander";
import { resolveSetup } from "../config/setup";
import type { Status } from "../model/results";
import { json } from "../report/json";
import { statusLines } from "../report/lines";
import { prometheus } from "../report/prometheus";
import { type Call, define, withLabelFilters } from "./command";
import { print, terminalColumns } from "./output";

const FORMATS = ["text", "json", "html", "prometheus"] as const;

const RENDER: Record<(typeof FORMATS)[number], (status: Status, call: Call) => string | Promise<string>> = {
  async text(open, { locations }) {
    const columns = terminalColumns();
    if (!columns) return statusLines(open, (await import("../report/status")).silentSuites(open));
    return (await import("../report/terminal")).terminalStatus(open, resolveSetup(locations).zone, columns);
  },
  json: (open) => json(open),
  html: async (open, call) => (await import("./page")).renderPage(call, open),
  prometheus,
};

export function addStatus(program: Command): void {
  const command = withLabelFilters(program.command("status"))
    .description("say what is open now, by cause, from the ledger alone")
    .option("--suite <name>", "only this suite")
    .option("--now <time>", "count ages and the last seven days from this time")
    .option("--fail-on <severity>", "what makes the exit status 1; error by default");
  define(command, {
    example: "supervise status --account acme",
    formats: [...FORMATS],
    async run(call) {
      const { status } = await import("../operations/status");
      const open = status(call.options, call.locations);
      await print(await RENDER[call.format](open, call));
      return open.exit_status;
    },
  });
}
