-- baseline.sql for PostgreSQL, where times are timestamptz.
WITH gaps AS (
  SELECT id, platform, kind, created_at - lag(created_at) OVER lane AS pause
  FROM engagements
  WINDOW lane AS (PARTITION BY platform, account, kind ORDER BY created_at)
)
SELECT 'pacing', id, platform, kind, pause FROM gaps WHERE pause < interval '2 minutes';

SELECT 'failed-post', id, platform, error FROM posts WHERE status = 'failed';

SELECT 'count-mismatch', id, phase FROM runs
WHERE status = 'ok' AND (
  comments != (SELECT count(*) FROM engagements e WHERE e.run_id = runs.id AND e.kind = 'comment')
  OR replies != (SELECT count(*) FROM engagements e WHERE e.run_id = runs.id AND e.kind = 'reply')
  OR follows != (SELECT count(*) FROM engagements e WHERE e.run_id = runs.id AND e.kind = 'follow')
  OR posts != (SELECT count(*) FROM posts p WHERE p.run_id = runs.id AND p.status = 'published'));
