-- The three core checks over a whole history, as one would write them by hand.
-- It reads one form of time, takes names as they are spelled, and records nothing.
WITH gaps AS (
  SELECT id, platform, kind,
         unixepoch(created_at) - lag(unixepoch(created_at)) OVER lane AS seconds
  FROM engagements
  WINDOW lane AS (PARTITION BY platform, account, kind ORDER BY created_at)
)
SELECT 'pacing', id, platform, kind, seconds FROM gaps WHERE seconds < 120;

SELECT 'failed-post', id, platform, error FROM posts WHERE status = 'failed';

SELECT 'count-mismatch', id, phase FROM runs
WHERE status = 'ok' AND (
  comments != (SELECT count(*) FROM engagements e WHERE e.run_id = runs.id AND e.kind = 'comment')
  OR replies != (SELECT count(*) FROM engagements e WHERE e.run_id = runs.id AND e.kind = 'reply')
  OR follows != (SELECT count(*) FROM engagements e WHERE e.run_id = runs.id AND e.kind = 'follow')
  OR posts != (SELECT count(*) FROM posts p WHERE p.run_id = runs.id AND p.status = 'published'));
