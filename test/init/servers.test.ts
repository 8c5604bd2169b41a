import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeOn } from "../support/servers";
import { workspace } from "../support/workspace";

/** Columns of unlike types that a guess sets side by side, which SQLite never minds. */
const SCHEMA = `
  CREATE TABLE reddit_posts (id integer PRIMARY KEY, body text, state varchar(9), due_day date, due_clock time, is_active boolean);
  CREATE TABLE bluesky_posts (id integer PRIMARY KEY, body text, state varchar(9), due_at timestamp NULL, updated_at bigint, remote_id bigint, permalink text);
  CREATE TABLE replies (id integer PRIMARY KEY, state varchar(9), sent_at timestamp NULL, updated_at bigint);
  CREATE TABLE cycles (id integer PRIMARY KEY, outcome varchar(9), started_at timestamp NULL, ended_at timestamp NULL);
  INSERT INTO reddit_posts VALUES (1, 'a', 'queued', '2026-09-17', '09:00', true), (2, 'b', 'queued', '2026-09-17', '09:00', false),
    (3, 'c', 'queued', NULL, NULL, true);
  INSERT INTO bluesky_posts VALUES (1, 'a', 'sent', NULL, 1789718400, 7, NULL), (2, 'b', 'sent', '2026-09-17 09:00', 1789718400, NULL, 'p/2'),
    (3, 'c', 'failed', '2026-09-17 09:00', 1789718400, NULL, NULL);
  INSERT INTO replies VALUES (1, 'sent', '2026-09-17 09:00', 1789718400), (2, 'failed', NULL, 1789718400);
  INSERT INTO cycles VALUES (1, 'ok', '2026-09-17 08:00', '2026-09-17 08:01'), (2, NULL, '2026-09-17 09:00', NULL);`;

for (const engine of ["postgres", "mysql"]) {
  describeOn(engine, (server) => {
    test("a guess that mixes types runs on the server", async () => {
      const w = workspace({ schema: null, config: null });
      const { url } = await server.database(SCHEMA);
      await w.start(["init", "--db", url, "--timezone", "UTC"]).done;
      const config = readFileSync(w.path("supervise.toml"), "utf8");
      w.write("supervise.toml", config.replace(/^db = .*/m, `db = "${url}"`));
      const found = (await w.run()).findings.map(({ check, target }) => `${check} ${target}`);
      expect(found.sort(), config).toEqual([
        "failed-engagement engagement/2",
        "failed-post post/bluesky-post-3",
        "overdue-post post/reddit-post-1",
        "stuck-run run/2",
      ]);
    });
  });
}
