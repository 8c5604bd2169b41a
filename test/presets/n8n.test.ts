import { expect, test } from "vitest";
import { at } from "../support/workspace";
import { describePreset, inserts, stored, textsOf } from "./programs";
import { TABLES } from "./tables";

const WORKFLOWS = [
  { id: "pub", name: "Publish to Instagram" },
  { id: "sync", name: "Sync" },
];

const flatted = (message, description = "") =>
  JSON.stringify([
    { resultData: "1" },
    { error: "2" },
    { message: "3", description: "4" },
    message,
    description,
  ]);

describePreset("n8n", (engine, install) => {
  const time = engine === "postgres" ? at : (when) => `${stored(when)}.000`;

  const execution = (status, when, more = {}) => ({
    workflowId: "pub",
    mode: "trigger",
    status,
    createdAt: time(when),
    startedAt: time(when),
    stoppedAt: status === "running" ? null : time(when),
    ...more,
  });

  function n8n(executions, { latestSuccess, settings } = {}) {
    const statistics = latestSuccess
      ? [{ workflowId: "pub", name: "production_success", latestEvent: time(latestSuccess) }]
      : [];
    const sql = [
      TABLES.n8n(engine),
      inserts(engine, "workflow_entity", WORKFLOWS),
      inserts(
        engine,
        "execution_entity",
        executions.map(({ data: _data, ...row }, index) => ({ id: index + 1, ...row })),
      ),
      inserts(
        engine,
        "execution_data",
        executions.flatMap(({ data }, index) => (data ? { executionId: index + 1, data } : [])),
      ),
      inserts(engine, "workflow_statistics", statistics),
    ];
    return install(sql.join("\n"), { settings });
  }

  test("a failure names its workflow and its error, and a timeout is a failure", async () => {
    const w = await n8n([
      execution("error", "08:00", { data: flatted("Bad request", "the access token has expired") }),
      execution("canceled", "09:00", { data: flatted("The execution was cancelled because it timed out") }),
      execution("crashed", "10:00"),
      execution("canceled", "11:00", { data: flatted("The execution was cancelled manually") }),
      execution("canceled", "11:10", { startedAt: null }),
    ]);
    expect(textsOf(await w.run())).toEqual({
      "failed-run run/1":
        "Publish to Instagram: the run of 2026-09-18 08:00 failed: Bad request: the access token has expired",
      "failed-run run/2":
        "Publish to Instagram: the run of 2026-09-18 09:00 failed: The execution was cancelled because it timed out",
      "failed-run run/3": "Publish to Instagram: the run of 2026-09-18 10:00 failed",
    });
  });

  test("an execution that is queued or running too long is stuck, until it ends", async () => {
    const queued = { startedAt: null, stoppedAt: null };
    const w = await n8n([
      execution("new", "08:00", queued),
      execution("running", "09:00", { workflowId: "sync" }),
      execution("new", "11:30", queued),
      execution("unknown", "11:40"),
    ]);
    expect(textsOf(await w.run())).toEqual({
      "stuck-run run/1": "Publish to Instagram: the run of 2026-09-18 08:00 is still queued; the limit is 2h",
      "stuck-run run/2": "Sync: the run of 2026-09-18 09:00 is still running; the limit is 2h",
    });
    await w.sql("UPDATE execution_entity SET status = 'success' WHERE id = 1");
    expect((await w.run("12:10")).resolved).toMatchObject([{ target: "run/1", why: "mended" }]);
  });

  test("waiting, an editor's test, an unsaved success and calls side by side are no faults", async () => {
    const w = await n8n([
      execution("waiting", "15 08:00"),
      execution("error", "08:00", { mode: "manual", data: flatted("only a test") }),
      execution("running", "07:00", { deletedAt: time("06:00") }),
      execution("success", "09:00", { mode: "webhook" }),
      execution("success", "09:00", { mode: "webhook" }),
    ]);
    expect(await w.run()).toMatchObject({ findings: [] });
  });

  test("a waiting execution meets its slot, and an editor's test does not", async () => {
    const w = await n8n(
      [
        execution("success", "16 09:00"),
        execution("waiting", "17 09:00"),
        execution("success", "09:00", { mode: "manual" }),
      ],
      { settings: '[checks.missed-run]\nphases = { "Publish to Instagram" = "0 9 * * *" }' },
    );
    expect((await w.run()).findings).toMatchObject([
      { check: "missed-run", text: expect.stringContaining("2026-09-18 09:00") },
    ]);
  });

  test.each([
    ["09:00", []],
    ["12 09:00", ["gone-quiet"]],
  ])("where saving stopped on the 12th, a latest success at %s gives %j", async (latestSuccess, checks) => {
    const saved = Array.from({ length: 12 }, (_, day) => execution("success", `${day + 1} 09:00`));
    const { findings } = await (await n8n(saved, { latestSuccess })).run();
    expect(findings.map(({ check }) => check)).toEqual(checks);
  });

  test("a success that was saved is not counted again from the statistics", async () => {
    const w = await n8n([execution("success", "09:00")], {
      latestSuccess: "09:00",
      settings: "[checks.overlapping-runs]\nenabled = true",
    });
    expect(await w.run()).toMatchObject({ findings: [] });
  });
});
