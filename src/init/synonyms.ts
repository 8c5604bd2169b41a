import type { Entity } from "../model/columns";

// Names in lower case without separators, the likeliest first.

const words = (list: string): string[] => list.split(" ");

/** Words, in the singular, that mark a table as holding an entity. */
export const TABLE_WORDS: Record<Entity, string[]> = {
  runs: words("run job execution task"),
  engagements: words("engagement interaction action activity comment reply follow like"),
  posts: words("publication post tweet toot queue"),
};

/** Tables of one kind of engagement each. */
export const KIND_WORDS = words("comment reply follow like");

/** Platforms that a table's name gives away. */
export const PLATFORM_OF_WORD: Record<string, string> = { tweet: "x", toot: "mastodon" };

/** Columns that hold 1 for a published post, in place of a status. */
export const POSTED_FLAGS = words("posted published sent isposted ispublished issent");

/** Columns that mark rows which the automation itself ignores. */
export const IGNORED_FLAGS = words("deletedat isdeleted deleted isdryrun dryrun");
