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
  "other people's threads, each beside our comment": {
    findings: ["failed-engagement engagement/3", "pacing engagement/2"],
    schema: `
      CREATE TABLE discovered_posts (id INTEGER PRIMARY KEY, url, author, body, suggested_comment, state, sent_at, updated_at);
      INSERT INTO discovered_posts VALUES (1, 't/1', 'ann', 'a', 'hi', 'sent', '2026-09-18 08:00:00', '2026-09-18 11:00'),
        (2, 't/2', 'bo', 'b', 'yo', 'sent', '2026-09-18 08:00:30', '2026-09-18 11:00'),
        (3, 't/3', 'cy', 'c', 'oh', 'failed', NULL, '2026-09-18 09:00'), (4, 't/4', 'di', 'd', 'ah', 'approved', NULL, '2026-09-18 09:00');`,
  },
  "two answers under one video, and a stock of answers": {
    findings: [],
    schema: `
      CREATE TABLE comments (id INTEGER PRIMARY KEY, post_id, comment_id, author, final_reply, sent_at);
      CREATE TABLE phrases (id INTEGER PRIMARY KEY, ai_comment, created_at);
      INSERT INTO comments VALUES (1, 'v', 'c1', 'ann', 'hi', '2026-09-18 08:00'), (2, 'v', 'c2', 'bo', 'yo', '2026-09-18 09:00');
      INSERT INTO phrases VALUES (1, 'thanks', '2026-09-18 07:00'), (2, 'cheers', '2026-09-18 07:00');`,
  },
  "a log of each step towards an invitation": {
    findings: ["pacing engagement/4"],
    schema: `
      CREATE TABLE journal (id INTEGER PRIMARY KEY, event, created_at);
      INSERT INTO journal VALUES (1, 'invite_drafted', '2026-09-18 08:00:00'), (2, 'invite_drafted', '2026-09-18 08:00:01'),
        (3, 'connection_request', '2026-09-18 09:00:00'), (4, 'connection_request', '2026-09-18 09:00:20');`,
  },
  "replies that are queued in batches": {
    findings: [],
    schema: `
      CREATE TABLE replies (id INTEGER PRIMARY KEY, state, created_at, updated_at);
      INSERT INTO replies VALUES (1, 'sent', '2026-09-18 08:00', '2026-09-18 09:00'), (2, 'sent', '2026-09-18 08:00', '2026-09-18 10:00'),
        (3, 'pending', '2026-09-18 08:00', '2026-09-18 08:00');`,
  },
  "a copy for each target, beside a plan with empty slots": {
    findings: ["failed-post post/2"],
    schema: `
      CREATE TABLE targets (id INTEGER PRIMARY KEY, name, platform_id TEXT);
      CREATE TABLE drafts (id INTEGER PRIMARY KEY, body, state, due_at);
      CREATE TABLE draft_copies (id INTEGER PRIMARY KEY, draft_id INTEGER, target_id INTEGER, state, sent_at);
      CREATE TABLE agenda (id INTEGER PRIMARY KEY, draft_id INTEGER, platform, state, due_at, sent_at, error);
      INSERT INTO targets VALUES (1, 'north', 'facebook'), (2, 'south', 'facebook');
      INSERT INTO drafts VALUES (1, 'a', 'sent', '2026-09-18 08:00');
      INSERT INTO draft_copies VALUES (1, 1, 1, 'sent', '2026-09-18 08:00'), (2, 1, 2, 'failed', NULL);
      INSERT INTO agenda VALUES (1, NULL, 'facebook', 'planned', '2026-09-17 08:00', NULL, NULL);`,
  },
  "posts that are pending before they are scheduled": {
    findings: ["overdue-post post/2"],
    schema: `
      CREATE TABLE bulk_posts (id INTEGER PRIMARY KEY, body, state, due_at, sent_at);
      INSERT INTO bulk_posts VALUES (1, 'a', 'pending', '2026-09-18 08:00', NULL), (2, 'b', 'scheduled', '2026-09-18 09:00', NULL);`,
  },
  "a due time under an odd name, beside an expiry": {
    findings: ["overdue-post post/2"],
    schema: `
      CREATE TABLE reels (id INTEGER PRIMARY KEY, caption, state, stale_after, not_before, sent_at);
      INSERT INTO reels VALUES (1, 'a', 'sent', '2026-09-25 08:00', '2026-09-18 08:00', '2026-09-18 08:01'),
        (2, 'b', 'queued', '2026-09-25 09:00', '2026-09-18 09:00', NULL), (3, 'c', 'queued', '2026-09-26 09:00', '2026-09-19 09:00', NULL);`,
  },
  "a day and a time of day, and a post that is switched off": {
    findings: ["overdue-post post/1"],
    schema: `
      CREATE TABLE reels (id INTEGER PRIMARY KEY, caption, state, due_day, due_clock, is_active);
      INSERT INTO reels VALUES (1, 'a', 'queued', '2026-09-18', '09:00', 1), (2, 'b', 'queued', '2026-09-18', '15:00', 1),
        (3, 'c', 'queued', '2026-09-18', '09:00', 0);`,
  },
  "a plan that is kept as the time of publishing": {
    findings: ["overdue-post post/2"],
    schema: `
      CREATE TABLE reels (id INTEGER PRIMARY KEY, caption, state, created_at, published_at);
      INSERT INTO reels VALUES (1, 'a', 'sent', '2026-09-16 08:00', '2026-09-18 08:00'), (2, 'b', 'queued', '2026-09-16 08:00', '2026-09-18 09:00');`,
  },
  "due times in a local zone, beside times in UTC": {
    findings: [],
    schema: `
      CREATE TABLE reels (id INTEGER PRIMARY KEY, caption, state, due_at, sent_at);
      INSERT INTO reels VALUES (1, 'a', 'sent', '2026-09-16 09:00', '2026-09-16T16:00:20Z'), (2, 'b', 'sent', '2026-09-17 09:00', '2026-09-17T16:01:00Z'),
        (3, 'c', 'sent', '2026-09-17 12:00', '2026-09-17T19:00:04Z'), (4, 'd', 'queued', '2026-09-18 09:00', NULL);`,
  },
  "a table of posts for each platform, and an outcome that is written at the end": {
    findings: ["failed-post post/bluesky-post-1", "overdue-post post/mastodon-post-1", "stuck-run run/2"],
    schema: `
      CREATE TABLE bluesky_posts (id INTEGER PRIMARY KEY, body, state, due_at, uri);
      CREATE TABLE mastodon_posts (id INTEGER PRIMARY KEY, body, state, due_at);
      CREATE TABLE cycles (id INTEGER PRIMARY KEY, outcome, started_at, ended_at);
      INSERT INTO bluesky_posts VALUES (1, 'a', 'failed', '2026-09-18 08:00', NULL);
      INSERT INTO mastodon_posts VALUES (1, 'b', 'queued', '2026-09-18 09:00'), (2, 'a', 'sent', '2026-09-18 08:00');
      INSERT INTO cycles VALUES (1, 'ok', '2026-09-17 08:00', '2026-09-17 08:01'), (2, NULL, '2026-09-17 20:00', NULL);`,
  },
  "threads that were answered before the bot came, and users who follow each other": {
    findings: [],
    schema: `
      CREATE TABLE answered_replies (id INTEGER PRIMARY KEY, reply_text, replied_at);
      CREATE TABLE members (id INTEGER PRIMARY KEY);
      CREATE TABLE follows (id INTEGER PRIMARY KEY, fan REFERENCES members, idol REFERENCES members, created_at);
      INSERT INTO answered_replies VALUES (1, NULL, '2026-09-18 08:00'), (2, NULL, '2026-09-18 08:00'), (3, 'hi', '2026-09-18 09:00');
      INSERT INTO members VALUES (1), (2), (3);
      INSERT INTO follows VALUES (1, 1, 2, '2026-09-18 08:00'), (2, 3, 2, '2026-09-18 08:00');`,
  },
  "a queue of chores and a diary, beside the real tables": {
    findings: ["failed-engagement engagement/1", "failed-post post/1"],
    schema: `
      CREATE TABLE scheduled_tasks (id INTEGER PRIMARY KEY, state, due_at, error, attempts);
      CREATE TABLE tweets (id INTEGER PRIMARY KEY, body, state, sent_at);
      CREATE TABLE diary (id INTEGER PRIMARY KEY, event, created_at);
      CREATE TABLE replies (id INTEGER PRIMARY KEY, state, created_at);
      INSERT INTO scheduled_tasks VALUES (7, 'pending', '2026-09-18 08:00', NULL, 0);
      INSERT INTO tweets VALUES (1, 'a', 'failed', NULL);
      INSERT INTO diary VALUES (1, 'login', '2026-09-18 08:00'), (2, 'reply_sent', '2026-09-18 08:00');
      INSERT INTO replies VALUES (1, 'failed', '2026-09-18 07:00'), (2, 'sent', '2026-09-18 08:00');`,
  },
  "times that are spelled in other ways": {
    findings: ["pacing engagement/like-2"],
    schema: `
      CREATE TABLE replies (id INTEGER PRIMARY KEY, created_at, date_completed);
      CREATE TABLE like_log (id INTEGER PRIMARY KEY, zeitpunkt datetime);
      INSERT INTO replies VALUES (1, '2026-09-18 07:00', '2026-09-18 08:00'), (2, '2026-09-18 07:00', '2026-09-18 09:00');
      INSERT INTO like_log VALUES (1, '2026-09-18 08:00:00'), (2, '2026-09-18 08:00:20');`,
  },
  "pages with no handle, and steps of drafting that have their own words": {
    findings: ["failed-post post/3"],
    schema: `
      CREATE TABLE pages (id INTEGER PRIMARY KEY, handle, name);
      CREATE TABLE source_channels (id INTEGER PRIMARY KEY, handle);
      CREATE TABLE reels (id INTEGER PRIMARY KEY, origin REFERENCES source_channels, page_id INTEGER, caption, state, sent_at);
      INSERT INTO pages VALUES (1, NULL, 'North'), (2, NULL, 'South');
      INSERT INTO source_channels VALUES (1, 'theirs');
      INSERT INTO reels VALUES (1, 1, 1, 'a', 'sent', '2026-09-18 08:00'), (2, 1, 2, 'a', 'sent', '2026-09-18 08:01'),
        (3, 1, 1, 'b', 'failed', NULL), (4, 1, 1, 'c', 'subtitled', NULL);`,
  },
};
