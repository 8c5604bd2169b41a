import { createReadStream } from "node:fs";
import type { Command } from "commander";
import { invalid } from "../common/errors";
import { fileError } from "../common/files";
import { decodeText, parseJson } from "../input/json";
import { LIMITS } from "../input/limits";
import type { RecordChecksInput } from "../operations/record-checks";
import { json, jsonLines } from "../report/json";
import { define } from "./command";
import { print } from "./output";
import { showProgress } from "./progress";

export function addRecordChecks(program: Command): void {
  const command = program
    .command("record-checks")
    .description("record another program's verdicts, and print the receipt")
    .argument("[file]", "the JSON; by default, standard input");
  define(command, {
    example: `echo '{"suite":"links","run_id":"noon","day":"2026-09-18","findings":[]}' |\n      supervise record-checks --db automation.db`,
    formats: ["json", "jsonl"],
    async run({ args: [file = "-"], locations, format }) {
      const origin = file === "-" ? "standard input" : file;
      const input = parseJson(decodeText(await readBytes(file, origin), origin), origin);
      showProgress();
      const { recordChecks } = await import("../operations/record-checks");
      const receipt = recordChecks(input as RecordChecksInput, locations);
      await print(format === "json" ? json(receipt) : jsonLines([receipt]));
      return 0;
    },
  });
}

async function readBytes(file: string, origin: string): Promise<Buffer> {
  if (file === "") throw invalid("the file's name is empty; give a path, or none to read standard input");
  if (file === "-" && process.stdin.isTTY)
    throw invalid("there is nothing to record; name a JSON file, or pipe one in");
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > LIMITS.bytes) break;
    }
  } catch (error) {
    throw fileError(`read ${origin}`, error);
  }
  if (size > LIMITS.bytes) throw invalid(`${origin} is over the limit of 64 MiB; split it into runs`);
  return Buffer.concat(chunks);
}
