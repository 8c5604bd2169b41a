import type { Data } from "../../src/model/check";
import type { Post } from "../../src/model/rows";

/** A published post with no time of its own went out when it was scheduled, so either will do. */
export const POST_TIMES: Data[] = ["posts.published_at", "posts.scheduled_at"];

export function isQueued(post: Post): boolean {
  return post.status === "scheduled" || post.status === "publishing";
}

/** What writers store where the platform's reply held no id. */
const NO_ID = /^(?:missing|false|\{\}|\[object Object\])$|(?:^|[/:])(?:undefined|null|none|nan)\/?(?:$|\?)/i;
/** A long id that went through a float. Not 7e18, which may be hexadecimal. */
const ROUNDED = /(?:^|\/)(?:\d(?:\.\d+e\+?|e\+)\d+|\d{17,}\.0)$/i;

export function isRealId(externalId: string | null): externalId is string {
  return externalId !== null && !NO_ID.test(externalId) && !ROUNDED.test(externalId);
}
