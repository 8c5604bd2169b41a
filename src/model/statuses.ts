/** Each status, with the other words that mean it. */
export const STATUS_WORDS = {
  runs: {
    queued: ["new", "pending", "waiting", "paused"],
    running: ["started", "in_progress", "active", "processing", "retrying"],
    ok: ["success", "succeeded", "completed", "done"],
    failed: ["error", "crashed", "timed_out", "timeout", "interrupted", "internal_error"],
    skipped: ["cancelled", "canceled"],
  },
  engagements: {
    ok: ["1", "true", "success", "succeeded", "completed", "done", "posted", "sent", "published"],
    failed: ["0", "false", "error"],
    skipped: ["cancelled", "canceled", "pending", "queued", "scheduled"],
  },
  posts: {
    draft: ["paused", "on_hold", "pending_review", "pending_approval"],
    scheduled: ["queue", "queued", "pending"],
    publishing: ["processing", "in_progress", "running", "uploading"],
    published: ["posted", "sent", "done", "completed", "success"],
    failed: ["error", "partial", "partially_published"],
    cancelled: ["canceled", "rejected"],
  },
} satisfies Record<string, Record<string, string[]>>;

export type Statuses = { [Of in keyof typeof STATUS_WORDS]: keyof (typeof STATUS_WORDS)[Of] };
export type RunStatus = Statuses["runs"];
export type PostStatus = Statuses["posts"];

/** What each folded word means. */
export type Vocabulary = ReadonlyMap<string, string>;

/** A user's own words, folded, by the status that they mean. */
export type OwnWords = Partial<Record<string, string[]>>;

/** A later meaning of a word wins. */
export function vocabularyOf(entity: keyof Statuses, own: OwnWords[]): Vocabulary {
  const statuses = [
    ...Object.entries<string[]>(STATUS_WORDS[entity]).map(
      ([status, words]) => [status, [status, ...words]] as const,
    ),
    ...own.flatMap((words) => Object.entries(words)),
  ];
  return new Map(statuses.flatMap(([status, words = []]) => words.map((word) => [word, status])));
}

export function wordsFor(vocabulary: Vocabulary, statuses: string[]): string[] {
  return [...vocabulary].flatMap(([word, status]) => (statuses.includes(status) ? word : []));
}
