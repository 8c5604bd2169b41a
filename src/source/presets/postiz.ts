import type { Preset } from "./preset";
import { readJsonError } from "./saved-errors";

// A row with a parent is a later part of a thread, whose failure Postiz saves on the first part.
// A post keeps its old error when it is queued again.
const POSTS = `
SELECT p.id, i."providerIdentifier" AS platform, COALESCE(NULLIF(i.profile, ''), i.name) AS account,
  p.state AS status, p.content AS caption, p."publishDate" AS scheduled_at, p."releaseId" AS external_id,
  CASE WHEN p.state = 'ERROR' THEN p.error END AS error
FROM "Post" p
LEFT JOIN "Integration" i ON i.id = p."integrationId"
WHERE p."deletedAt" IS NULL AND p."parentPostId" IS NULL AND i."deletedAt" IS NULL`;

export const postiz: Preset = {
  engines: ["postgres", "sqlite"],
  tables: {
    Post: ["state", "publishDate", "integrationId", "releaseId", "parentPostId"],
    Integration: ["providerIdentifier", "profile"],
  },
  mappings: () => ({ posts: POSTS }),
  readError: readJsonError,
};
