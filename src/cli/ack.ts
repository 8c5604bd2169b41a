import type { Command } from "commander";
import { resolveSetup } from "../config/setup";
import type { Ack } from "../model/results";
import { json, jsonLines } from "../report/json";
import { ackLines } from "../report/lines";
import { type Call, define, withLabelFilters } from "./command";
import { print, warn } from "./output";

export function addAck(program: Command): void {
  const command = selecting(program.command("ack"), "everything that is open now")
    .description("set a finding aside; with no target, list those set aside")
    .option("--future", "with --all and a filter: later findings that match, too")
    .option("--reason <text>", "why")
    .option("--for <duration|forever>", "how long; 30d by default");
  define(command, {
    example: 'supervise ack post/148 --reason "waiting for a cover" --for 7d',
    formats: ["text", "json", "jsonl"],
    async run(call) {
      const { ack, listAcks } = await import("../operations/acks");
      const {
        options,
        args: [target],
        locations,
      } = call;
      const lists = [target, options.all, options.future, options.reason, options.for].every(
        (given) => given === undefined,
      );
      if (lists && options.check && call.format === "text")
        warn(
          "this only lists acks; add --all to set the check's open findings aside, and --future for its later ones too",
        );
      if (lists) return show(listAcks(options, locations), "acked", "nothing is acknowledged", call);
      return show(
        ack({ ...options, target }, locations),
        "acked",
        "nothing is open, so nothing was acknowledged",
        call,
      );
    },
  });
}

export function addUnack(program: Command): void {
  define(
    selecting(program.command("unack"), "every ack").description("bring back a finding that was set aside"),
    {
      example: "supervise unack post/148",
      formats: ["text", "json", "jsonl"],
      async run(call) {
        const { unack } = await import("../operations/acks");
        const acks = unack({ ...call.options, target: call.args[0] }, call.locations);
        return show(acks, "unacked", "nothing is acknowledged", call);
      },
    },
  );
}

function selecting(command: Command, all: string): Command {
  return withLabelFilters(command)
    .argument("[target]", "as a report prints it, like post/148")
    .option("--all", all)
    .option("--check <name>", "only the findings of this check")
    .option("--now <time>", "act as at this time");
}

async function show(
  acks: Ack[],
  verb: string,
  whenNone: string,
  { format, locations }: Call,
): Promise<number> {
  if (format !== "text") await print(format === "json" ? json(acks) : jsonLines(acks));
  else if (acks.length === 0) warn(whenNone);
  else await print(ackLines(acks, verb, resolveSetup(locations).zone));
  return 0;
}
