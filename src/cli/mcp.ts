import type { Command } from "commander";
import { ledgerFile, resolveSetup } from "../config/setup";
import { define } from "./command";

export function addMcp(program: Command): void {
  define(
    program.command("mcp").description("serve the tools to an MCP client, on standard input and output"),
    {
      example: "supervise mcp --config /srv/automation/supervise.toml",
      formats: ["json"],
      async run({ locations }) {
        // A wrong entry in the client's config should fail now, and not at every call.
        ledgerFile(resolveSetup(locations));
        (await import("../mcp/server")).serve(locations);
        return 0;
      },
    },
  );
}
