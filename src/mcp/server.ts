import { type CallToolResult, McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { toJsonSchema } from "@valibot/to-json-schema";
import type * as v from "valibot";
import { version } from "../../package.json";
import { messageOf, SuperviseError } from "../common/errors";
import type { Locations } from "../config/locations";
import { LIMITS } from "../input/limits";
import { clip } from "../text/display";
import { SECOND } from "../time/duration";
import { Abridged } from "./paging";
import { TOOLS, type Tool } from "./tools";

/** An error may list what the ledger holds, and has the same limit as any result. */
const LONGEST_ERROR = 5000;

export function serve(locations: Locations): void {
  // Past its buffer the SDK hangs up. With room to spare, a call over our limit gets an answer.
  const transport = new StdioServerTransport(process.stdin, process.stdout, {
    maxBufferSize: 2 * LIMITS.bytes,
  });
  serveStdio(() => createServer(locations), { transport });
  // The client has gone. A call that is still reading must not keep the server alive.
  process.stdin.once("end", () => setTimeout(() => process.exit(), SECOND).unref());
}

function createServer(locations: Locations): McpServer {
  const server = new McpServer({ name: "supervise", version });
  for (const [name, tool] of Object.entries(TOOLS)) {
    const { description, input, output, annotations } = tool;
    const config = {
      description,
      annotations,
      inputSchema: advertise(input),
      outputSchema: advertise(output),
    };
    server.registerTool(name, config, (args) => call(tool, args, locations));
  }
  return server;
}

/** Publishes a schema, and leaves enforcing it to the operation, so that every door gives the same errors. */
function advertise(schema: v.GenericSchema): StandardSchemaWithJSON {
  const jsonSchema = (): Record<string, unknown> => ({
    ...toJsonSchema(schema, { target: "draft-2020-12", errorMode: "ignore" }),
  });
  return {
    "~standard": {
      version: 1,
      vendor: "supervise",
      validate: (value) => ({ value }),
      jsonSchema: { input: jsonSchema, output: jsonSchema },
    },
  };
}

async function call(tool: Tool, args: unknown, locations: Locations): Promise<CallToolResult> {
  try {
    const reply = await tool.run(args as never, locations);
    const { data, brief } = reply instanceof Abridged ? reply : { data: reply, brief: reply };
    const result = { ...data };
    const isError = "exit_status" in result && result.exit_status === 2;
    return { content: [{ type: "text", text: JSON.stringify(brief) }], structuredContent: result, isError };
  } catch (error) {
    const code = error instanceof SuperviseError ? error.code : "internal_error";
    const message = clip(messageOf(error), LONGEST_ERROR);
    return {
      content: [{ type: "text", text: message.startsWith(code) ? message : `${code}: ${message}` }],
      isError: true,
    };
  }
}
