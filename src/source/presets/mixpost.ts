import type { Engine } from "../session";
import { jsonText } from "./dialect";
import type { Preset } from "./preset";
import { readJsonError } from "./saved-errors";

// One status covers all of a post's accounts, so what happened on this account comes first.
// An account's own version of the text comes before the original.
function posts(engine: Engine): string {
  return `
SELECT t.id, a.provider AS platform, COALESCE(NULLIF(a.username, ''), a.name) AS account,
  CASE
    WHEN p.status = 0 THEN 'draft'
    WHEN t.errors IS NOT NULL THEN 'failed'
    WHEN t.provider_post_id IS NOT NULL THEN 'published'
    WHEN p.status = 1 AND p.schedule_status = 1 THEN 'publishing'
    ELSE CAST(p.status AS CHAR)
  END AS status,
  (SELECT ${jsonText(engine, "v.content", "$[0].body")} FROM mixpost_post_versions v
    WHERE v.post_id = p.id AND (v.account_id = t.account_id OR v.is_original = 1)
    ORDER BY v.is_original LIMIT 1) AS caption,
  p.scheduled_at, p.published_at, t.provider_post_id AS external_id, t.errors AS error
FROM mixpost_post_accounts t
JOIN mixpost_posts p ON p.id = t.post_id
LEFT JOIN mixpost_accounts a ON a.id = t.account_id
WHERE p.deleted_at IS NULL`;
}

export const mixpost: Preset = {
  engines: ["mysql", "sqlite"],
  tables: {
    mixpost_posts: ["status", "schedule_status", "scheduled_at", "deleted_at"],
    mixpost_post_accounts: ["provider_post_id", "errors"],
    mixpost_post_versions: ["is_original", "content"],
    mixpost_accounts: ["provider", "username"],
  },
  mappings: (engine) => ({ posts: posts(engine) }),
  statuses: { posts: { scheduled: ["1"], published: ["2"], failed: ["3"] } },
  readError: readJsonError,
};
