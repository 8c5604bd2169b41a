import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PRESETS } from "../../src/source/presets/presets";
import type { Engine } from "../../src/source/session";
import { PASSWORD } from "../support/server-process";
import { describeOn } from "../support/servers";
import { at, workspace } from "../support/workspace";
import { inserts, SQLITE, stored } from "./programs";
import { TABLES } from "./tables";

type Rows = Record<string, object[]>;

const ID = "0199aaaa-0000-7000-8000-000000000001";
const DUE = stored("09:00");
const SECRET = /s3cret/;
const TRYPOST = { id: ID, status: "failed", content: "Hello", scheduled_at: DUE };

/** One fault in each program's tables. */
const PLANTED: Record<string, [finding: string, rows: Rows]> = {
  n8n: [
    "failed-run run/1",
    {
      workflow_entity: [{ id: "a", name: "Publish" }],
      execution_entity: [
        {
          id: 1,
          workflowId: "a",
          mode: "trigger",
          status: "error",
          createdAt: at("09:00"),
          startedAt: at("09:00"),
          stoppedAt: at("09:00"),
        },
      ],
    },
  ],
  postiz: [
    "failed-post post/a",
    {
      Integration: [{ id: "x", name: "Acme", providerIdentifier: "x" }],
      Post: [{ id: "a", state: "ERROR", publishDate: DUE, integrationId: "x", content: "Hello" }],
    },
  ],
  mixpost: [
    "failed-post post/1",
    {
      mixpost_accounts: [{ id: 1, name: "Acme", provider: "twitter" }],
      mixpost_posts: [{ id: 1, status: 3, schedule_status: 2, scheduled_at: DUE }],
      mixpost_post_accounts: [{ id: 1, post_id: 1, account_id: 1 }],
    },
  ],
  trypost: [
    `failed-post post/${ID}`,
    {
      posts: [TRYPOST],
      post_platforms: [{ id: ID, post_id: ID, status: "failed", enabled: true, platform: "x" }],
    },
  ],
  "trypost-merged": [
    `failed-post post/${ID}`,
    { posts: [{ ...TRYPOST, publish_status: "failed", platform: "x" }] },
  ],
};

/** An application with no preset: enums, flags, a join, a table per kind, and names that need quoting. */
function homeMade(engine: Engine): string {
  const isPostgres = engine === "postgres";
  const states = "ENUM ('QUEUED', 'SENT', 'ERROR')";
  const time = isPostgres ? "timestamp(3)" : "datetime(3)";
  const sql = `
    ${isPostgres ? `CREATE TYPE state AS ${states};` : ""}
    CREATE TABLE channels (id integer PRIMARY KEY, platform text, handle text, "accessToken" text);
    CREATE TABLE jobs (id integer PRIMARY KEY, name text, state text, "startedAt" ${time}, "endedAt" ${time},
      "commentCount" integer);
    CREATE TABLE "ScheduledPost" (id integer PRIMARY KEY, "channelId" integer REFERENCES channels (id), body text,
      state ${isPostgres ? "state" : states}, "scheduledFor" ${time}, "postedAt" ${time}, "remoteId" text,
      "lastError" text, "isDryRun" boolean, meta json);
    CREATE TABLE comments (id integer PRIMARY KEY, job_id integer, platform text, post_url text, created_at ${time});
    CREATE TABLE follows (id integer PRIMARY KEY, job_id integer, platform text, created_at ${time});
    INSERT INTO channels VALUES (1, 'instagram', 'acme', '${PASSWORD}');
    INSERT INTO jobs VALUES (1, 'engage', 'DONE', '${DUE}', '${stored("09:10")}', 3);
    INSERT INTO "ScheduledPost" VALUES
      (1, 1, 'One', 'SENT', '${DUE}', '${DUE}', '17', NULL, false, '{}'),
      (2, 1, 'Two', 'ERROR', '${DUE}', NULL, NULL, 'too long', false, '{}'),
      (3, 1, 'Three', 'QUEUED', '${DUE}', NULL, NULL, NULL, false, NULL),
      (4, 1, 'Four', 'SENT', '${DUE}', '${DUE}', NULL, NULL, true, NULL);
    INSERT INTO comments VALUES (1, 1, 'x', 'a', '${DUE}'), (2, 1, 'x', 'b', '${stored("09:01")}');
    INSERT INTO follows VALUES (1, 1, 'x', '${DUE}');`;
  return isPostgres ? sql : sql.replaceAll('"', "`");
}

/** A new user's first three commands. Only init is given the password in the URL. */
async function firstSteps(
  server: typeof SQLITE,
  content: string,
): Promise<{ said: string; config: string; found: string[] }> {
  const w = workspace({ schema: null, config: null });
  const { url } = await server.database(content, w);
  const home = { HOME: w.dir, XDG_STATE_HOME: w.dir };
  const env = { ...home, PGPASSWORD: PASSWORD, MYSQL_PWD: PASSWORD };

  const init = w.cli(["init", "--db", url, "--timezone", "UTC"], { env: home });
  expect(init).toMatchObject({ status: 0, stderr: "" });
  const run = w.cli(["--now", at("12:00"), "--format", "json"], { env });
  expect(run).toMatchObject({ status: 1, stderr: "" });
  const cron = w.cli(["schedule", "cron"], { env });
  expect(cron).toMatchObject({ status: 0, stdout: expect.stringContaining(w.path("supervise.toml")) });

  for (const { stdout, stderr } of [init, run, cron]) expect(stdout + stderr).not.toMatch(SECRET);
  for (const file of w.files().filter((name) => name !== "app.db"))
    expect(readFileSync(w.path(file), "latin1")).not.toMatch(SECRET);
  return {
    said: init.stdout,
    config: readFileSync(w.path("supervise.toml"), "utf8"),
    found: JSON.parse(run.stdout).findings.map(({ check, target }) => `${check} ${target}`),
  };
}

function define(server: typeof SQLITE): void {
  const engine = server.engine as Engine;
  const presets = Object.keys(PRESETS).filter((name) => PRESETS[name].engines.includes(engine));

  test.each(presets)("init recognises %s, which then runs and is scheduled with no edit", async (name) => {
    const [finding, rows] = PLANTED[name];
    const content = Object.entries(rows).map(([table, list]) => inserts(engine, table, list));
    const { config, found } = await firstSteps(server, [TABLES[name](engine), ...content].join("\n"));
    expect(config).toContain(`preset = "${name}"`);
    expect(found).toEqual([finding]);
  });

  if (engine === "sqlite") return;
  test("init guesses the mappings of a program that it does not know", async () => {
    const { said, config, found } = await firstSteps(server, homeMade(engine));
    expect(said).toContain("some times carry no zone");
    expect(config).not.toContain("preset");
    expect(found.sort()).toEqual([
      "count-mismatch run/1",
      "failed-post post/2",
      "overdue-post post/3",
      "pacing engagement/comment-2",
    ]);
  });
}

describe("sqlite", () => define(SQLITE));
describeOn("postgres", define);
describeOn("mysql", define);
