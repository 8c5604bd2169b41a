import type { Post } from "../../src/model/rows";

export function isQueued(post: Post): boolean {
  return post.status === "scheduled" || post.status === "publishing";
}

/** Writers store these words where the platform's reply held no id. */
export function isRealId(externalId: string | null): externalId is string {
  return externalId !== null && !/^(?:none|missing|undefined|null)$/i.test(externalId);
}
