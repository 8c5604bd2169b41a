import type { Engine } from "../session";
import { laravelTime } from "./dialect";
import type { Preset } from "./preset";

/**
 * `p` is the post and `a` its account. `target` is the table that says how publishing went, in its column `status`.
 * That stays pending where the post's job failed before it reached the account.
 */
function columns(engine: Engine, target: string, status: string): string {
  return `${target}.id, ${target}.platform,
  COALESCE(a.username, ${target}.platform_username, a.display_name) AS account,
  CASE
    WHEN p.status IN ('draft', 'pending_approval') THEN 'draft'
    WHEN p.status IN ('publishing', 'failed') AND ${target}.${status} = 'pending' THEN p.status
    ELSE ${target}.${status}
  END AS status,
  p.content AS caption, ${laravelTime(engine, "p.scheduled_at")} AS scheduled_at,
  ${laravelTime(engine, `${target}.published_at`)} AS published_at,
  ${target}.platform_post_id AS external_id, ${target}.error_message AS error`;
}

const ACCOUNTS = ["platform_user_id", "username", "display_name"];

const COMMON: Pick<Preset, "engines" | "statuses"> = {
  engines: ["postgres", "mysql", "sqlite"],
  // It is the platform that reviews a submitted post, in its own time, and that may reject it.
  statuses: {
    posts: { draft: ["submitted"], publishing: ["retrying"], failed: ["rejected"], cancelled: ["deleted"] },
  },
};

/** A post has a row in post_platforms for each account, even for those that were not chosen. */
export const trypost: Preset = {
  ...COMMON,
  tables: {
    posts: ["workspace_id", "content", "status", "scheduled_at"],
    post_platforms: ["social_account_id", "enabled", "platform_username", "platform_post_id"],
    social_accounts: ACCOUNTS,
  },
  mappings: (engine) => ({
    posts: `
SELECT ${columns(engine, "t", "status")}
FROM post_platforms t
JOIN posts p ON p.id = t.post_id
LEFT JOIN social_accounts a ON a.id = t.social_account_id
WHERE t.enabled`,
  }),
};

/** TryPost's migrations of October 2026 merge post_platforms into posts. */
export const trypostMerged: Preset = {
  ...COMMON,
  tables: {
    posts: ["workspace_id", "social_account_id", "publish_status", "platform_username", "platform_post_id"],
    social_accounts: ACCOUNTS,
  },
  mappings: (engine) => ({
    posts: `
SELECT ${columns(engine, "p", "publish_status")}
FROM posts p
LEFT JOIN social_accounts a ON a.id = p.social_account_id`,
  }),
};
