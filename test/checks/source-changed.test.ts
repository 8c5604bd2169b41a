import { expect, test } from "vitest";
import { ack } from "../../src/index";
import { acts, ran, saying, testCheck } from "../support/tester";
import { at, states, workspace } from "../support/workspace";

const after = (sql) => async (w) => {
  await w.run("09:30");
  w.sql(sql);
};
const drafts = (count) => Array(count).fill({ status: "draft" });

testCheck("source-changed", {
  passes: {
    "a small table that is emptied": { posts: drafts(19), prepare: after("DELETE FROM posts") },
    "old rows that are pruned": {
      engagements: acts(["1 09:00", "09:00"]),
      prepare: after("DELETE FROM engagements WHERE id = 1"),
    },
    "the loss of less than a day": {
      runs: [ran("17 09:00"), ran("09:00")],
      prepare: after("DELETE FROM runs WHERE id = 2"),
    },
    "a source that has long been idle": {
      runs: [{ started_at: "2025-01-01T00:00Z" }],
      prepare: after("SELECT 1"),
    },
    "a column that no check reads": {
      prepare: after("ALTER TABLE posts ADD note; ALTER TABLE posts DROP note"),
    },
  },
  finds: {
    "a table of twenty that is emptied": {
      posts: drafts(20),
      prepare: after("DELETE FROM posts"),
      want: ["source/posts"],
    },
    "an old backup": {
      runs: [{ started_at: "2025-01-01T00:00Z" }, ran("09:00")],
      prepare: after("DELETE FROM runs WHERE id = 2"),
      want: [{ target: "source/runs", text: saying("from 2025-01-01 00:00, but one from 2026-09-18 09:00") }],
    },
    "a renamed column": {
      prepare: after("ALTER TABLE posts RENAME external_id TO remote_id"),
      want: [{ target: "source/check/unconfirmed-post", text: saying("posts.external_id") }],
    },
  },
});

test("while it holds nothing is resolved and no ack is lost, in a narrowed run too, until it is adopted", async () => {
  const w = workspace({ posts: Array(20).fill({}) });
  await w.run("09:00");
  ack({ target: "post/1", now: at("09:00") }, w.where);
  w.sql("CREATE TABLE kept AS SELECT * FROM posts; DELETE FROM posts");
  for (const [time, check] of [["10:00", ["failed-post"]], ["11:00"]])
    expect(await w.run(time, { check })).toMatchObject({
      findings: [{ target: "source/posts" }],
      resolved: [],
      exit_status: 1,
    });
  w.sql("INSERT INTO posts SELECT * FROM kept");
  expect(await w.run("12:00")).toMatchObject({
    counts: { new: 0, acked: 1 },
    resolved: [{ target: "source/posts" }],
  });
  w.sql("DELETE FROM posts");
  const adopted = await w.run("13:00", { adopt: true });
  expect([states(adopted), adopted.resolved.map(({ why }) => why)]).toEqual([[], Array(20).fill("gone")]);
  expect((await w.run("14:00")).findings).toEqual([]);
});

test("a check that has lost its column keeps its findings until that is adopted", async () => {
  const w = workspace({ posts: [{ status: "scheduled", scheduled_at: at("08:00") }] });
  await w.run("09:00");
  w.sql("ALTER TABLE posts RENAME scheduled_at TO due_at");
  const lost = await w.run("10:00");
  expect([states(lost), lost.resolved]).toEqual([
    expect.arrayContaining(["new source/check/overdue-post"]),
    [],
  ]);
  expect((await w.run("11:00", { adopt: true })).resolved).toContainEqual({
    check: "overdue-post",
    target: "post/1",
    why: "unchecked",
  });
});
