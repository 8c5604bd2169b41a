/** Invented automations, each with all the findings that a right mapping gives at noon on 2026-09-18. */
export const AUTOMATIONS: Record<string, { schema: string; findings: string[] }> = {
  "a Django app with a delivery per page": {
    findings: ["failed-post post/2", "overdue-post post/3"],
    schema: `
      CREATE TABLE django_migrations (id INTEGER PRIMARY KEY, app, name, applied datetime);
      CREATE TABLE django_admin_log (id INTEGER PRIMARY KEY, action_time datetime, action_flag, user_id);
      CREATE TABLE planner_brandpage (id INTEGER PRIMARY KEY, network varchar, handle varchar, secret text);
      CREATE TABLE planner_entry (id INTEGER PRIMARY KEY, body text, go_live_at datetime, state varchar, is_deleted bool);
      CREATE TABLE planner_delivery (id INTEGER PRIMARY KEY, entry_id REFERENCES planner_entry, page_id REFERENCES planner_brandpage,
        state varchar, sent_at datetime, remote_id varchar, last_error text);
      CREATE TABLE planner_comment (id INTEGER PRIMARY KEY, entry_id REFERENCES planner_entry, author_id, body, created_at);
      INSERT INTO planner_brandpage VALUES (1, 'facebook', 'acme', 'hunter2'), (2, 'linkedin', 'acme', 'hunter2');
      INSERT INTO planner_entry VALUES (1, 'private caption', '2026-09-18 08:00:00', 'approved', 0), (2, 'b', '2026-09-18 09:00:00', 'approved', 0),
        (3, 'c', '2026-09-18 09:00:00', 'in_review', 0), (4, 'd', '2026-09-18 09:00:00', 'approved', 1);
      INSERT INTO planner_delivery VALUES (1, 1, 1, 'delivered', '2026-09-18 08:00:04', '901', NULL), (2, 1, 2, 'errored', NULL, NULL, 'expired'),
        (3, 2, 1, 'waiting', NULL, NULL, NULL), (4, 3, 1, 'waiting', NULL, NULL, NULL), (5, 4, 1, 'waiting', NULL, NULL, NULL);
      INSERT INTO planner_comment VALUES (1, 3, 7, 'typo', '2026-09-18 07:00:00'), (2, 3, 8, 'fixed', '2026-09-18 07:00:20');`,
  },
  "a reply bot with dry runs": {
    findings: ["failed-run run/2", "pacing engagement/2"],
    schema: `
      CREATE TABLE bot_runs (run_id INTEGER PRIMARY KEY, mode TEXT, began_at TEXT, ended_at TEXT, ok INTEGER, replies_sent INTEGER);
      CREATE TABLE tweets (tweet_id TEXT PRIMARY KEY, author TEXT, text TEXT, created_at TEXT, status TEXT);
      CREATE TABLE sent_replies (id INTEGER PRIMARY KEY, run_id INTEGER, in_reply_to_id TEXT, text TEXT, dry_run INTEGER, created_at TEXT);
      INSERT INTO bot_runs VALUES (1, 'search', '2026-09-18T09:00:00Z', '2026-09-18T09:10:00Z', 1, 2), (2, 'search', '2026-09-18T10:00:00Z', '2026-09-18T10:00:09Z', 0, 0);
      INSERT INTO tweets VALUES ('71', 'ann', 'private caption', '2026-09-18T08:00:00Z', 'done'), ('72', 'bo', 'hi', '2026-09-18T08:00:00Z', 'error');
      INSERT INTO sent_replies VALUES (1, 1, '71', 'a', 0, '2026-09-18T09:01:00Z'), (2, 1, '73', 'b', 0, '2026-09-18T09:01:30Z'), (3, 1, '74', 'c', 1, '2026-09-18T09:01:40Z');`,
  },
  "a video uploader with flags": {
    findings: ["failed-post post/2", "overdue-post post/3"],
    schema: `
      CREATE TABLE videos (id INTEGER PRIMARY KEY, file_path TEXT, description TEXT, schedule_time INTEGER, is_uploaded BOOLEAN,
        youtube_video_id TEXT, upload_error TEXT, created_at INTEGER);
      CREATE TABLE oauth_sessions (id TEXT PRIMARY KEY, state TEXT, created_at INTEGER);
      INSERT INTO oauth_sessions VALUES ('a', 'hunter2', 1789722000);
      INSERT INTO videos VALUES (1, 'a.mp4', 'private caption', 1789718400, 1, 'dQ4', NULL, 1789600000), (2, 'b.mp4', 'b', 1789722000, 0, NULL, 'quota', 1789600000),
        (3, 'c.mp4', 'c', 1789725600, 0, NULL, '', 1789600000), (4, 'd.mp4', 'd', 1789825600, 0, NULL, NULL, 1789600000);`,
  },
  "a growth bot with a queue of actions": {
    findings: ["pacing engagement/3"],
    schema: `
      CREATE TABLE "Account" (id TEXT PRIMARY KEY, username TEXT, platform TEXT, cookie TEXT);
      CREATE TABLE "Task" (id INTEGER PRIMARY KEY, accountId TEXT REFERENCES "Account", type TEXT, targetUrl TEXT, status TEXT,
        createdAt DATETIME, executedAt DATETIME);
      CREATE TABLE "AuditLog" (id INTEGER PRIMARY KEY, action TEXT, createdAt DATETIME);
      INSERT INTO "Account" VALUES ('a', 'acme', 'INSTAGRAM', 'hunter2'), ('b', 'zenith', 'INSTAGRAM', 'hunter2');
      INSERT INTO "AuditLog" VALUES (1, 'login', 1789722000000), (2, 'login', 1789722001000);
      INSERT INTO "Task" VALUES (1, 'a', 'LIKE', 'p/1', 'DONE', 1789700000000, 1789722000000), (2, 'b', 'LIKE', 'p/1', 'DONE', 1789700000000, 1789722010000),
        (3, 'a', 'LIKE', 'p/2', 'DONE', 1789700000000, 1789722030000), (4, 'a', 'LIKE', 'p/3', 'PENDING', 1789700000000, NULL),
        (5, 'a', 'SCRAPE', 'p/4', 'DONE', 1789700000000, 1789722040000), (6, 'a', 'SCRAPE', 'p/4', 'DONE', 1789700000000, 1789722041000);`,
  },
  "a Rails app with a job queue": {
    findings: ["failed-post post/2", "overdue-post post/3"],
    schema: `
      CREATE TABLE delayed_jobs (id INTEGER PRIMARY KEY, attempts, handler, last_error, run_at datetime, locked_at datetime, failed_at datetime, created_at datetime);
      CREATE TABLE identities (id INTEGER PRIMARY KEY, provider varchar, nickname varchar, token varchar);
      CREATE TABLE updates (id INTEGER PRIMARY KEY, identity_id integer, message text, aasm_state varchar, send_at datetime, sent_at datetime, discarded_at datetime);
      INSERT INTO delayed_jobs VALUES (1, 3, 'hunter2', 'boom', '2026-09-18 08:00:00', NULL, NULL, '2026-09-18 08:00:00');
      INSERT INTO identities VALUES (1, 'mastodon', 'acme', 'hunter2'), (2, 'bluesky', 'acme', 'hunter2');
      INSERT INTO updates VALUES (1, 1, 'private caption', 'sent', '2026-09-18 08:00:00', '2026-09-18 08:00:02', NULL), (2, 1, 'b', 'send_failed', '2026-09-18 09:00:00', NULL, NULL),
        (3, 1, 'c', 'scheduled', '2026-09-18 10:00:00', NULL, NULL), (4, 1, 'd', 'scheduled', '2026-09-18 10:00:00', NULL, '2026-09-17 10:00:00'),
        (5, 2, 'private caption', 'sent', '2026-09-18 08:00:00', '2026-09-18 08:00:03', NULL);`,
  },
  "an outreach tool with a time per step": {
    findings: ["pacing engagement/connect-2"],
    schema: `
      CREATE TABLE leads (id INTEGER PRIMARY KEY, profile_url TEXT, full_name TEXT, status TEXT, created_at TEXT, invited_at TEXT, messaged_at TEXT);
      CREATE TABLE message_templates (id INTEGER PRIMARY KEY, body TEXT, created_at TEXT);
      INSERT INTO leads VALUES (1, 'in/a', 'private caption', 'messaged', '2026-09-17 08:00:00', '2026-09-18 09:00:00', '2026-09-18 11:00:00'),
        (2, 'in/b', 'B', 'invited', '2026-09-17 08:00:00', '2026-09-18 09:00:45', NULL), (3, 'in/c', 'C', 'new', '2026-09-17 08:00:00', NULL, NULL);`,
  },
  "an agency's calendar with approvals": {
    findings: ["failed-post post/c2", "overdue-post post/c3"],
    schema: `
      CREATE TABLE campaigns (id TEXT PRIMARY KEY, title TEXT, description TEXT, status TEXT, start_date TEXT);
      CREATE TABLE calendar_items (id TEXT PRIMARY KEY, campaign_id TEXT, destination TEXT, post_copy TEXT, final_text TEXT, planned_for TEXT,
        publish_status TEXT, approval_status TEXT, live_url TEXT, failure_message TEXT);
      INSERT INTO campaigns VALUES ('k', 'Autumn', 'x', 'active', '2026-09-01');
      INSERT INTO calendar_items VALUES ('c1', 'k', 'linkedin', NULL, 'private caption', '2026-09-18T08:00:00Z', 'published', 'approved', 'https://example.com/1', NULL),
        ('c2', 'k', 'facebook', NULL, 'b', '2026-09-18T08:00:00Z', 'failed', 'approved', NULL, 'denied'),
        ('c3', 'k', 'facebook', NULL, 'c', '2026-09-18T09:00:00Z', 'scheduled', 'approved', NULL, NULL),
        ('c4', 'k', 'facebook', NULL, 'd', '2026-09-18T09:30:00Z', 'scheduled', 'pending', NULL, NULL);`,
  },
  "a responder to mentions": {
    findings: ["pacing engagement/12"],
    schema: `
      CREATE TABLE mentions (mention_id TEXT PRIMARY KEY, author_handle TEXT, text TEXT, reply_text TEXT, status TEXT, created_at TEXT, replied_at TEXT);
      CREATE TABLE api_calls (id INTEGER PRIMARY KEY, type TEXT, status INTEGER, timestamp TEXT);
      INSERT INTO api_calls VALUES (1, 'search', 200, '2026-09-18 09:00:00'), (2, 'search', 429, '2026-09-18 09:00:01');
      INSERT INTO mentions VALUES ('11', 'a', 'private caption', 'hi', 'replied', '2026-09-18 08:00:00', '2026-09-18 09:00:00'),
        ('12', 'b', 't', 'yo', 'replied', '2026-09-18 08:00:00', '2026-09-18 09:00:30'), ('13', 'c', 't', NULL, 'spam', '2026-09-18 08:00:00', NULL);`,
  },
  "a scheduler with targets and results": {
    findings: ["failed-post post/2", "overdue-post post/3"],
    schema: `
      CREATE TABLE users (id INTEGER PRIMARY KEY, email TEXT, password_hash TEXT);
      CREATE TABLE scheduled_posts (id INTEGER PRIMARY KEY, user_id INTEGER, content TEXT, platforms TEXT, scheduled_time TEXT, status TEXT, created_at TEXT);
      CREATE TABLE post_results (id INTEGER PRIMARY KEY, post_id INTEGER, platform TEXT, success INTEGER, platform_post_id TEXT, error TEXT, created_at TEXT);
      INSERT INTO users VALUES (1, 'a@example.com', 'hunter2');
      INSERT INTO scheduled_posts VALUES (1, 1, 'private caption', '["x"]', '2026-09-18T08:00:00Z', 'posted', NULL), (2, 1, 'b', '["x"]', '2026-09-18T09:00:00Z', 'failed', NULL),
        (3, 1, 'c', '["x"]', '2026-09-18T10:00:00Z', 'pending', NULL);
      INSERT INTO post_results VALUES (1, 1, 'x', 1, '55', NULL, '2026-09-18T08:00:02Z'), (2, 2, 'x', 0, NULL, '403', '2026-09-18T09:00:02Z');`,
  },
  "a daily poster with a log": {
    findings: ["failed-post post/2", "failed-run run/2"],
    schema: `
      CREATE TABLE quotes (id INTEGER PRIMARY KEY, text TEXT, author TEXT, used INTEGER);
      CREATE TABLE tweet_log (id INTEGER PRIMARY KEY, quote_id INTEGER, tweet_text TEXT, tweet_id TEXT, status TEXT, error TEXT, created_at TEXT);
      CREATE TABLE cron_logs (id INTEGER PRIMARY KEY, job_name TEXT, status TEXT, message TEXT, executed_at TEXT);
      INSERT INTO quotes VALUES (1, 'private caption', 'Anon', 1), (2, 'b', 'Anon', 0);
      INSERT INTO tweet_log VALUES (1, 1, 'a', '88', 'success', NULL, '2026-09-17 09:00:01'), (2, 2, 'b', NULL, 'failed', '503', '2026-09-18 09:00:01');
      INSERT INTO cron_logs VALUES (1, 'post', 'success', NULL, '2026-09-17 09:00:00'), (2, 'post', 'error', 'x', '2026-09-18 09:00:00');`,
  },
  "a feed relay with a history": {
    findings: ["failed-post post/2", "stuck-run run/2"],
    schema: `
      CREATE TABLE feed_items (id INTEGER PRIMARY KEY, title TEXT, content TEXT, url TEXT, published_at TEXT);
      CREATE TABLE post_history (id INTEGER PRIMARY KEY, feed_item_id INTEGER, platform TEXT, success INTEGER, error_message TEXT, posted_at TEXT);
      CREATE TABLE sync_log (id INTEGER PRIMARY KEY, started_at TEXT, completed_at TEXT, status TEXT);
      INSERT INTO feed_items VALUES (1, 't', 'private caption', 'u', '2026-09-18T07:00:00Z');
      INSERT INTO post_history VALUES (1, 1, 'bluesky', 1, NULL, '2026-09-18T08:00:00Z'), (2, 1, 'mastodon', 0, '502', '2026-09-18T08:00:01Z');
      INSERT INTO sync_log VALUES (1, '2026-09-17T08:00:00Z', '2026-09-17T08:00:05Z', 'finished'), (2, '2026-09-17T20:00:00Z', NULL, 'running');`,
  },
};
