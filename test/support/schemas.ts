/** Schemas that users already have, each with faults planted on 2026-09-18. */
export const FOREIGN = {
  "A Python scheduler": `
    CREATE TABLE posts (id INTEGER PRIMARY KEY, caption TEXT);
    CREATE TABLE channels (id INTEGER PRIMARY KEY, platform TEXT, account_name TEXT, access_token TEXT);
    CREATE TABLE publications (id INTEGER PRIMARY KEY, post_id, channel_id, scheduled_at DATETIME, status,
      published_at DATETIME, remote_post_id, last_error, is_dry_run BOOLEAN);
    INSERT INTO posts VALUES (1, 'private caption'), (2, 'another');
    INSERT INTO channels VALUES (1, 'instagram', 'acme', 'hunter2'), (2, 'threads', 'acme', 'hunter2');
    INSERT INTO publications VALUES
      (1, 1, 1, '2026-09-18 05:00:00', 'posted', '2026-09-18 05:00:03.120000', '17', NULL, 0),
      (2, 1, 2, '2026-09-18 05:00:00', 'failed', NULL, NULL, 'rate limit', 0),
      (3, 2, 1, '2026-09-18 06:00:00', 'posted', '2026-09-18 06:00:00', NULL, NULL, 1),
      (4, 2, 2, '2026-09-18 06:00:00', 'posted', '2026-09-18 06:00:00', NULL, NULL, NULL);`,
  "A Drizzle app": `
    CREATE TABLE posts (uuid TEXT PRIMARY KEY, content TEXT, scheduled_date INTEGER, posted INTEGER, uri TEXT);
    INSERT INTO posts VALUES ('a', 'one', 1789722000000, 1, 'at://1'), ('b', 'two', 1789722000000, 0, NULL),
      ('c', 'three', 1789822000000, 0, NULL);`,
  camelCase: `
    CREATE TABLE users (id INTEGER PRIMARY KEY, name, status, createdAt, accessToken);
    CREATE TABLE jobs (id INTEGER PRIMARY KEY, name, state, startedAt, endedAt, commentCount);
    CREATE TABLE tweets (id INTEGER PRIMARY KEY, jobId, text, status, scheduledFor, postedAt, tweetId, errorMessage);
    CREATE TABLE "Social Interactions" (id INTEGER PRIMARY KEY, jobId, network, handle, "action", createdAt);
    INSERT INTO users VALUES (1, 'private caption', 'active', 1789722000000, 'hunter2');
    INSERT INTO jobs VALUES (1, 'engage', 'DONE', 1789722000000, 1789722600000, 3);
    INSERT INTO tweets VALUES (1, 1, 'private caption', 'ERROR', 1789722000000, NULL, NULL, 'too long');
    INSERT INTO "Social Interactions" VALUES (1, 1, 'x', 'acme', 'comment', 1789722000000), (2, 1, 'x', 'acme', 'comment', 1789722060000);`,
  "a table per kind": `
    CREATE TABLE comments (id INTEGER PRIMARY KEY, platform, post_url, created_at);
    CREATE TABLE follows (id INTEGER PRIMARY KEY, platform, created_at);
    INSERT INTO comments VALUES (1, 'x', 'a', '2026-09-18 09:00'), (2, 'x', 'b', '2026-09-18 09:01');
    INSERT INTO follows VALUES (1, 'x', '2026-09-18 09:00');`,
};
