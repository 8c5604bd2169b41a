import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { recordChecks } from "../../src/index";
import { childrenOf, isAlive, until } from "../support/processes";
import { at, BIN, DAY, workspace } from "../support/workspace";

const verdicts = (count) => ({
  suite: "links",
  run_id: "r",
  day: DAY,
  findings: Array.from({ length: count }, (_, n) => ({ target: `post/${n}`, text: "dead" })),
});

async function connect(w) {
  const client = new Client({ name: "test", version: "1" });
  const transport = new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd: w.dir });
  await client.connect(transport);
  onTestFinished(() => client.close());
  // Having listed the tools, the client holds each result against its output schema.
  const { tools } = await client.listTools();
  const raw = (name, args) => client.callTool({ name, arguments: args });
  return { transport, tools, raw, call: async (name, args) => (await raw(name, args)).structuredContent };
}

test("the tools have strict schemas and honest hints", async () => {
  const { tools } = await connect(workspace());
  expect(tools.map(({ name }) => name)).toEqual([
    "supervise",
    "lint_series",
    "status",
    "show",
    "ack",
    "record_checks",
    "list_checks",
    "check_trend",
    "begin_effect",
    "finish_effect",
  ]);
  for (const { inputSchema } of tools)
    expect(inputSchema).toMatchObject({ type: "object", additionalProperties: false });
  expect(tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    "status",
    "show",
    "list_checks",
    "check_trend",
  ]);
  expect(JSON.stringify(tools[5].inputSchema)).toContain('"enum":["note","warning","error"]');
  expect(tools[5]).toMatchObject({
    description: expect.stringContaining("reuse the same run_id"),
    annotations: { idempotentHint: true },
    inputSchema: {
      required: ["suite", "run_id", "day", "findings"],
      properties: { findings: { items: { additionalProperties: false, required: ["target", "text"] } } },
    },
  });
});

test("a retry after the connection drops before the reply finds one copy", async () => {
  const w = workspace();
  const first = await connect(w);
  first.transport.onmessage = () => {};
  const lost = first.raw("record_checks", verdicts(2)).catch(() => "no reply");
  await vi.waitFor(() => expect(w.rows()).toHaveLength(3), 30_000);
  process.kill(first.transport.pid, "SIGKILL");
  expect(await lost).toBe("no reply");

  const { call } = await connect(w);
  expect(await call("record_checks", verdicts(2))).toMatchObject({ recorded: 0, replayed: 3 });
  expect((await call("list_checks", { run_id: "r" })).rows).toHaveLength(3);
});

test("a bad call names its field, writes nothing and leaves the server up", async () => {
  const w = workspace();
  const { raw, call } = await connect(w);
  for (const [name, args, cause] of [
    ["record_checks", { ...verdicts(0), key: "mine" }, "key is unknown"],
    ["record_checks", { ...verdicts(0), findings: [{ target: 1, text: "" }] }, "findings[0].target"],
    ["supervise", { db: "other.db" }, "db is unknown"],
    ["supervise", { only_new: true }, "only_new is unknown"],
    ["list_checks", { limit: -1 }, "limit must be"],
    ["begin_effect", { key: "k".repeat(1001) }, "key is longer"],
  ]) {
    expect(await raw(name, args)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining(cause) }],
    });
  }
  expect(await call("list_checks")).toMatchObject({ rows: [], note: expect.stringContaining("no ledger") });
  expect(w.files()).toEqual(["app.db", "supervise.toml"]);
});

test("long lists are cut or paged, and say so", async () => {
  const { call } = await connect(workspace({ posts: Array(600).fill({}) }));
  expect(await call("record_checks", verdicts(600))).toMatchObject({
    recorded: 601,
    note: expect.stringMatching(/\d+ of 600/),
  });
  const page = await call("list_checks", { limit: 0 });
  expect(page.note).toContain(page.next_cursor);
  const keys = page.rows.map(({ key }) => key);
  for (let cursor = page.next_cursor; cursor !== null; ) {
    const next = await call("list_checks", { limit: 0, cursor });
    keys.push(...next.rows.map(({ key }) => key));
    cursor = next.next_cursor;
  }
  expect([keys.length, new Set(keys).size]).toEqual([601, 601]);
  expect(await call("supervise", {})).toMatchObject({
    counts: { findings: 600 },
    note: expect.stringMatching(/\d+ of 600/),
  });
});

test("the other tools give what the CLI does", async () => {
  const w = workspace({ posts: [{}] });
  const { call } = await connect(w);
  const report = await call("supervise", { now: at("12:00"), run_id: "noon" });
  expect(w.json(["--now", at("12:00"), "--run-id", "noon"])).toMatchObject({
    findings: report.findings,
    receipt: { recorded: 0 },
  });
  expect(await call("lint_series", { now: at("12:00") })).toMatchObject({
    suite: "lint-series",
    receipt: { recorded: 1 },
  });
  expect(await call("check_trend", { now: DAY })).toEqual(w.json(["trend", "--now", DAY]));
  const { token } = await call("begin_effect", { key: "k", payload: { post: 12 } });
  expect(await call("begin_effect", { key: "k", payload: { post: 12 } })).toMatchObject({
    decision: "in_flight",
  });
  await call("finish_effect", { key: "k", token, outcome: "done" });
  expect(w.cli(["once", "k", "--payload", '{"post":12}', "--", "false"]).stderr).toContain("duplicate");
});

test("a page of large rows stays within what a client takes", async () => {
  const w = workspace();
  const input = verdicts(500);
  recordChecks(
    {
      ...input,
      findings: input.findings.map((finding) => ({ ...finding, detail: { body: "x".repeat(20_000) } })),
    },
    w.where,
  );
  const { call } = await connect(w);
  const page = await call("list_checks", { limit: 0 });
  const [next] = (await call("list_checks", { limit: 1, cursor: page.next_cursor })).rows;
  expect(next.target).toBe(`post/${500 - page.rows.length}`);
});

test("during an endless query the server answers, and it exits when its client does", async () => {
  const sql =
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) AS target, 1 AS text FROM n";
  const { transport, raw, call } = await connect(
    workspace({ config: `[source]\ntimeout = "1h"\n[custom.endless]\nsql = "${sql}"` }),
  );
  const { pid } = transport;
  raw("supervise", {}).catch(() => "the client left");
  const reader = await until(() => childrenOf(pid)[0]);
  expect(await call("record_checks", verdicts(1))).toMatchObject({ recorded: 2 });
  // Closing the client would also send signals, which a client that crashed does not.
  transport._process.stdin.end();
  await until(() => !isAlive(pid) && !isAlive(reader));
});

test("no result is over 40,000 characters, and a cut status pages to its end", async () => {
  const posts = Array.from({ length: 150 }, (_, n) => ({
    id: n + 1,
    error: `${'"quoted" '.repeat(40)}${"x".repeat(n)}`,
    caption: "long ".repeat(20_000),
  }));
  const { raw, call } = await connect(workspace({ posts }));
  const calls = [
    ["supervise", {}],
    ["supervise", { run_id: '"'.repeat(1000) }],
    ["status", {}],
    ["show", { target: "post/1" }],
    ["list_checks", { limit: 0 }],
    ["lint_series", {}],
    ["check_trend", {}],
    ["check_trend", { days: 365 }],
    ["ack", { all: true }],
  ];
  for (const [name, args] of calls) {
    const result = await raw(name, args);
    expect([name, result.isError, JSON.stringify(result).length < 40_000]).toEqual([name, false, true]);
  }
  const seen = new Set();
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page = await call("status", { cursor });
    for (const { target } of page.findings) seen.add(target);
    cursor = page.next_cursor;
  }
  expect(seen.size).toBe(150);
});

test("a status with too many suites says so, and an error that lists them is cut", async () => {
  const w = workspace();
  for (let n = 0; n < 100; n++) recordChecks({ ...verdicts(0), suite: `${"s".repeat(60)}${n}` }, w.where);
  const { raw, call } = await connect(w);
  expect((await call("status", {})).note).toMatch(/^Only \d+ of 100 suites/);
  expect((await raw("status", { suite: "links" })).content[0].text).toMatch(/has never run.*…$/);
});

test("a run between two pages of status hides nothing that is still open", async () => {
  const w = workspace({ posts: Array(100).fill({}) });
  const { raw, call } = await connect(w);
  const without = (posts) => {
    w.sql(`DELETE FROM posts WHERE id <= ${posts}`);
    return w.run();
  };
  await w.run();
  const { findings, next_cursor: cursor } = await call("status", {});
  await without(5);
  expect((await call("status", { cursor })).findings[0].target).toBe(`post/${findings.length + 1}`);
  await without(99);
  expect((await raw("status", { cursor })).content[0].text).toContain("cursor is out of date");
});

test("a long finding keeps the names by which it is asked for, and a dry run does not point to the ledger", async () => {
  const w = workspace({ posts: Array(100).fill({}) });
  const target = `page/${"long ".repeat(190)}`;
  const { rows } = recordChecks(
    { ...verdicts(0), findings: [{ target, text: "dead ".repeat(1000) }] },
    w.where,
  );
  const { call } = await connect(w);
  expect((await call("status", {})).findings).toMatchObject([{ target, key: rows[0].key }]);
  expect((await call("supervise", { dry_run: true })).note).toMatch(
    /of 100 findings are shown; the command line/,
  );
});
