import type { AUTOMATIONS } from "./automations";

/** Invented schemas whose names mislead, each with all the findings that a right mapping gives at the same noon. */
export const PITFALLS: typeof AUTOMATIONS = {
  "a due time that is cleared, with the real time in a log": {
    findings: ["failed-post post/2"],
    schema: `
      CREATE TABLE toots (id INTEGER PRIMARY KEY, body, state, due_at);
      CREATE TABLE send_attempts (id INTEGER PRIMARY KEY, toot_id INTEGER, ok, error, created_at);
      INSERT INTO toots VALUES (1, 'a', 'sent', NULL), (2, 'b', 'queued', '2026-09-18 09:00');
      INSERT INTO send_attempts VALUES (1, 1, 1, NULL, '2026-09-18 08:00'), (2, 2, 0, '502', '2026-09-18 09:00');`,
  },
  "posts sent at once, with no time but their last change": {
    findings: ["failed-post post/3"],
    schema: `
      CREATE TABLE pins (id INTEGER PRIMARY KEY, body, state, due_at, error, updated_at);
      INSERT INTO pins VALUES (1, 'a', 'sent', NULL, NULL, '2026-09-18 08:00'), (2, 'b', 'sent', '2026-09-17 20:00', NULL, '2026-09-18 11:00'),
        (3, 'c', 'failed', NULL, '502', '2026-09-18 09:00');`,
  },
  "an id column for each platform, and one that is never filled": {
    findings: ["unconfirmed-post post/4"],
    schema: `
      CREATE TABLE outgoing_posts (id INTEGER PRIMARY KEY, network, body, state, sent_at, remote_id, fb_post_id, tweet_id);
      INSERT INTO outgoing_posts VALUES (1, 'x', 'a', 'sent', '2026-09-18 08:00', NULL, NULL, '71'), (2, 'facebook', 'b', 'sent', '2026-09-18 08:00', NULL, '5_9', NULL),
        (3, 'x', 'c', 'sent', '2026-09-18 09:00', NULL, '', '72'), (4, 'x', 'd', 'sent', '2026-09-18 10:00', NULL, NULL, NULL);`,
  },
  "a platform that gives no ids": {
    findings: [],
    schema: `
      CREATE TABLE outgoing_posts (id INTEGER PRIMARY KEY, network, body, state, sent_at, remote_id);
      INSERT INTO outgoing_posts VALUES (1, 'x', 'a', 'sent', '2026-09-18 08:00', '71'), (2, 'x', 'b', 'sent', '2026-09-18 09:00', '72'),
        (3, 'tiktok', 'c', 'sent', '2026-09-18 09:00', NULL), (4, 'tiktok', 'd', 'sent', '2026-09-18 10:00', NULL);`,
  },
  "no status, and a time of sending that is never written": {
    findings: ["overdue-post post/2"],
    schema: `
      CREATE TABLE tweets (id INTEGER PRIMARY KEY, body, due_at, sent_at, tweet_id);
      INSERT INTO tweets VALUES (1, 'a', '2026-09-18 08:00', NULL, '71'), (2, 'b', '2026-09-18 09:00', NULL, NULL);`,
  },
  "one text sent to several places that only an odd column names": {
    findings: ["duplicate post/9"],
    schema: `
      CREATE TABLE shared_posts (id INTEGER PRIMARY KEY, secret, venue_slug, body, state, sent_at);
      INSERT INTO shared_posts (secret, venue_slug, body, state, sent_at)
        SELECT 'hunter2', venue.column1, word.column1, 'sent', '2026-09-18 08:00'
        FROM (VALUES ('north'), ('south')) venue, (VALUES ('a'), ('b'), ('c'), ('d')) word;
      INSERT INTO shared_posts VALUES (9, 'hunter2', 'north', 'a', 'sent', '2026-09-18 10:00');`,
  },
  "a target that is only the place where the bot looked": {
    findings: [],
    schema: `
      CREATE TABLE likes (id INTEGER PRIMARY KEY, url, created_at);
      INSERT INTO likes (url, created_at) SELECT '/explore', '2026-09-18 0' || column1 || ':00' FROM (VALUES (5), (6), (7), (8));`,
  },
  "runs that work side by side, one for each feed": {
    findings: [],
    schema: `
      CREATE TABLE poll_runs (id INTEGER PRIMARY KEY, feed_name, status, started_at, ended_at);
      INSERT INTO poll_runs (feed_name, status, started_at, ended_at)
        SELECT feed.column1, 'ok', '2026-09-18 0' || hour.column1 || ':00', '2026-09-18 0' || hour.column1 || ':05'
        FROM (VALUES ('news'), ('jobs')) feed, (VALUES (6), (7), (8)) hour;`,
  },
};
