import type { PostStatus, RunStatus } from "./rows";

function vocabulary<Status extends string>(synonyms: Record<Status, string[]>): ReadonlyMap<string, Status> {
  const statuses = Object.keys(synonyms) as Status[];
  return new Map(statuses.flatMap((status) => [status, ...synonyms[status]].map((word) => [word, status])));
}

/** Every status word that we know, folded, with what it means. */
export const STATUSES = {
  runs: vocabulary<RunStatus>({
    running: ["started", "in_progress"],
    ok: ["success", "succeeded", "completed", "done"],
    failed: ["error", "crashed"],
    skipped: ["cancelled", "canceled"],
  }),
  posts: vocabulary<PostStatus>({
    draft: [],
    scheduled: ["queue", "queued", "pending"],
    publishing: ["processing"],
    published: ["posted", "sent"],
    failed: ["error"],
    cancelled: ["canceled"],
  }),
};
