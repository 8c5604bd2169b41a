import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import Database from "better-sqlite3";
import { file, fromSql, verdicts } from "./data";
import { BIN, ENV, median, NOW, printTable, run } from "./measure";

const library = require(resolve("dist/index.js"));
let serial = 0;

async function wallTime(rounds, prepare) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const call = prepare();
    const start = performance.now();
    await call();
    times.push(performance.now() - start);
  }
  return `${median(times).toFixed(1)} ms`;
}

const batch = (count, rounds) => ({
  tool: "record_checks",
  rounds,
  input: () => verdicts(count, `r${serial++}`),
  args(input) {
    writeFileSync(file("door.json"), JSON.stringify(input));
    return ["record-checks", file("door.json")];
  },
});

const OPERATIONS = {
  "supervise, the demo day": { tool: "supervise", input: () => ({ now: NOW }), args: () => ["--now", NOW] },
  "lint_series, the demo day": {
    tool: "lint_series",
    input: () => ({ now: NOW }),
    args: () => ["lint-series", "--now", NOW],
  },
  "record_checks, 3 findings": batch(3),
  status: { tool: "status", input: () => ({ now: NOW }), args: () => ["status", "--now", NOW] },
  show: { tool: "show", input: () => ({ target: "post/91" }), args: () => ["show", "post/91"] },
  list_checks: { tool: "list_checks", input: () => ({}), args: () => ["list-checks"] },
  check_trend: { tool: "check_trend", input: () => ({ now: NOW }), args: () => ["trend", "--now", NOW] },
  "begin_effect (CLI: all of `once`)": {
    tool: "begin_effect",
    input: () => ({ key: `k${serial++}` }),
    args: ({ key }) => ["once", key, "--", "true"],
  },
  "record_checks, 10,000 findings": batch(10_000, 7),
  "record_checks, 100,000 findings": batch(100_000, 7),
};

export async function doors() {
  const { db } = await fromSql("demo", readFileSync("fixtures/demo.sql", "utf8"));
  const where = { db, ledger: file("doors.checks.db"), timezone: "UTC" };
  const flags = Object.entries(where).flatMap(([name, value]) => [`--${name}`, value]);
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp", ...flags], env: ENV }),
  );

  const rows = [];
  rmSync(where.ledger, { force: true });
  for (const [name, { tool, input, args, rounds }] of Object.entries(OPERATIONS)) {
    const through = (call) =>
      wallTime(rounds ?? 41, () => {
        if (rounds) rmSync(where.ledger, { force: true });
        return call(input());
      });
    const exported = library[tool.replace(/_(.)/, (_, letter) => letter.toUpperCase())];
    rows.push([
      name,
      await through((given) => run.bind(null, { argv: [process.execPath, BIN, ...flags, ...args(given)] })),
      await through((given) => async () => {
        const { isError, content } = await client.callTool({ name: tool, arguments: given });
        if (isError) throw new Error(content[0].text);
      }),
      await through((given) => () => exported(given, where)),
    ]);
  }
  await client.close();

  rmSync(where.ledger);
  const insert = new Database(where.ledger)
    .exec("PRAGMA synchronous = EXTRA; CREATE TABLE t (a)")
    .prepare("INSERT INTO t VALUES (1)");
  rows.push(["a bare commit of one row", "", "", await wallTime(41, () => () => insert.run())]);
  printTable(["Wall time per call", "CLI", "MCP", "library"], rows);
}
