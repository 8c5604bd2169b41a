import type { Data } from "../../src/model/check";
import type { Post } from "../../src/model/rows";

/** A published post with no time of its own went out when it was scheduled, so either will do. */
export const POST_TIMES: Data[] = ["posts.published_at", "posts.scheduled_at"];

export function isQueued(post: Post): boolean {
  return post.status === "scheduled" || post.status === "publishing";
}

/** Not a word that writers store where the platform's reply held no id, and not an id that a float has rounded. */
export function isRealId(externalId: string | null): externalId is string {
  return (
    externalId !== null &&
    !/^(?:none|missing|undefined|null|\d(?:\.\d+)?e\+\d+)$|\/(?:undefined|null|none)\/?$/i.test(externalId)
  );
}
