import { expect, test } from "vitest";
import { describeOn } from "../support/servers";
import { workspace } from "../support/workspace";

// The window and the rows of recent runs are two queries there.
describeOn("mysql", (server) => {
  test("a run's engagements count once each, inside the window or long before it", async () => {
    const { url } = await server.database(`
      CREATE TABLE runs (id int, phase text, status text, started_at datetime, comments int);
      CREATE TABLE engagements (id int, run_id int, platform text, kind text, created_at datetime);
      INSERT INTO runs VALUES (1, 'a', 'ok', '2026-09-18 09:00', 2), (2, 'b', 'ok', '2026-09-18 10:00', 1);
      INSERT INTO engagements VALUES (1, 1, 'x', 'comment', '2025-01-01 09:00'), (2, 1, 'x', 'comment', '2026-09-18 09:00')`);
    const w = workspace({ schema: null, config: null });
    w.write("supervise.toml", `db = "${url}"\ntimezone = "UTC"\n[source]\nposts = false`);
    const { findings } = await w.run();
    expect(findings.map(({ check, target }) => `${check} ${target}`)).toEqual(["count-mismatch run/2"]);
  });
});
