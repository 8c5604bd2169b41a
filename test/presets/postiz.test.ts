import { expect, test } from "vitest";
import { describePreset, inserts, stored, textsOf } from "./programs";
import { TABLES } from "./tables";

const CHANNELS = [
  { id: "x", name: "Acme Inc", providerIdentifier: "x", profile: "acme" },
  { id: "discord", name: "Fans", providerIdentifier: "discord", profile: "" },
  { id: "gone", name: "Old", providerIdentifier: "x", deletedAt: stored("07:00") },
];

const post = (id, state, more = {}) => ({
  id,
  state,
  publishDate: stored("09:00"),
  integrationId: "x",
  content: `<p>About ${id}</p>`,
  ...more,
});

const FAILURE = JSON.stringify({
  failure: { message: "Activity task failed" },
  cause: { type: "bad_body", failure: { message: "The video is too long" } },
});

const POSTS = [
  post("failed", "ERROR", { error: FAILURE }),
  post("refused", "ERROR", { error: "Channel disabled", integrationId: "discord" }),
  post("late", "QUEUE", { error: "from an earlier try" }),
  post("unsure", "PUBLISHED", { releaseId: "missing" }),
  post("live", "PUBLISHED", { releaseId: "77" }),
  post("ahead", "QUEUE", { publishDate: stored("15:00") }),
  post("idea", "DRAFT"),
  post("deleted", "QUEUE", { deletedAt: stored("08:00") }),
  post("reply", "QUEUE", { parentPostId: "failed" }),
  post("orphan", "QUEUE", { integrationId: "gone" }),
];

describePreset("postiz", (engine, install) => {
  test("it gives the planted faults and no others", async () => {
    const sql = [
      TABLES.postiz(engine),
      inserts(engine, "Integration", CHANNELS),
      inserts(engine, "Post", POSTS),
    ];
    const w = await install(sql.join("\n"));
    expect(textsOf(await w.run())).toEqual({
      "failed-post post/failed": "x/acme: post failed: The video is too long",
      "failed-post post/refused": "discord/fans: post failed: Channel disabled",
      "overdue-post post/late": "x/acme: post due 2026-09-18 09:00 is still scheduled; the grace is 30m",
      "unconfirmed-post post/unsure": expect.stringContaining('the external id "missing"'),
    });
  });
});
