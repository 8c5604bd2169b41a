import type { Command } from "commander";
import { json, jsonLines } from "../report/json";
import { oneLine } from "../text/display";
import { define } from "./command";
import { print } from "./output";

export function addTestNotify(program: Command): void {
  define(
    program.command("test-notify").description("send each receiver a test message, and say how it went"),
    {
      example: "supervise test-notify",
      formats: ["text", "json", "jsonl"],
      async run({ locations, format }) {
        const { testNotify } = await import("../operations/test-notify");
        const results = await testNotify(locations);
        const lines = results.map(({ receiver, error }) =>
          oneLine(error === null ? `sent    ${receiver}` : `failed  ${receiver} ${error}`),
        );
        if (format === "text") await print(`${lines.join("\n")}\n`);
        else await print(format === "json" ? json(results) : jsonLines(results));
        return results.every(({ sent }) => sent) ? 0 : 2;
      },
    },
  );
}
