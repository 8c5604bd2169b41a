import { expect, test } from "vitest";
import { describePreset, inserts, stored, textsOf } from "./programs";
import { TABLES } from "./tables";

const post = (id, status, schedule_status, more = {}) => ({
  id,
  status,
  schedule_status,
  scheduled_at: stored("09:00"),
  ...more,
});
const version = (post_id, account_id, body) => ({
  post_id,
  account_id,
  is_original: Number(account_id === 0),
  content: JSON.stringify([{ body, media: [] }]),
});

const ROWS = {
  mixpost_accounts: [
    { id: 1, name: "Acme Inc", username: "acme", provider: "twitter" },
    { id: 2, name: "Shop", provider: "facebook_page" },
  ],
  mixpost_posts: [
    post(1, 3, 2),
    post(2, 1, 0),
    post(3, 1, 1),
    post(4, 1, 0, { scheduled_at: stored("15:00") }),
    post(5, 0, 0),
    post(6, 1, 0, { deleted_at: stored("08:00") }),
    post(7, 2, 2, { published_at: stored("09:01") }),
    post(8, 3, 2),
  ],
  mixpost_post_accounts: [
    { id: 11, post_id: 1, account_id: 1, provider_post_id: "71" },
    {
      id: 12,
      post_id: 1,
      account_id: 2,
      errors: '{"error": {"message": "The session has expired", "code": 190}}',
    },
    { id: 21, post_id: 2, account_id: 1 },
    { id: 31, post_id: 3, account_id: 1, provider_post_id: "72" },
    { id: 32, post_id: 3, account_id: 2 },
    { id: 41, post_id: 4, account_id: 1 },
    { id: 42, post_id: 4, account_id: 2 },
    { id: 51, post_id: 5, account_id: 1 },
    { id: 61, post_id: 6, account_id: 1 },
    { id: 71, post_id: 7, account_id: 1, provider_post_id: "73" },
    { id: 81, post_id: 8, account_id: 1 },
  ],
  mixpost_post_versions: [
    version(1, 0, null),
    version(3, 0, null),
    version(4, 0, "<div>Hello {{name}}</div>"),
    version(4, 1, "<div>Hello all</div>"),
  ],
};

describePreset("mixpost", (engine, install) => {
  test("it gives the planted faults, account by account", async () => {
    const rows = Object.entries(ROWS).map(([table, list]) => inserts(engine, table, list));
    const w = await install([TABLES.mixpost(), ...rows].join("\n"));
    expect(textsOf(await w.run())).toEqual({
      "failed-post post/12": "facebook_page/shop: post failed: The session has expired",
      "failed-post post/81": "twitter/acme: post failed, with no error saved",
      "overdue-post post/21": "twitter/acme: post due 2026-09-18 09:00 is still scheduled; the grace is 30m",
      "overdue-post post/32": expect.stringContaining("is still publishing"),
      "broken-caption post/42": expect.stringContaining("{{name}}"),
    });
  });
});
