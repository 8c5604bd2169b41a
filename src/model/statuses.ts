/** Each status, with the other words that mean it. */
export const STATUS_WORDS = {
  runs: {
    running: ["started", "in_progress"],
    ok: ["success", "succeeded", "completed", "done"],
    failed: ["error", "crashed"],
    skipped: ["cancelled", "canceled"],
  },
  engagements: {},
  posts: {
    draft: [],
    scheduled: ["queue", "queued", "pending"],
    publishing: ["processing"],
    published: ["posted", "sent"],
    failed: ["error"],
    cancelled: ["canceled"],
  },
} satisfies Record<string, Record<string, string[]>>;

export type Statuses = { [Of in keyof typeof STATUS_WORDS]: keyof (typeof STATUS_WORDS)[Of] };
export type RunStatus = Statuses["runs"];
export type PostStatus = Statuses["posts"];

/** What each folded word means. */
export type Vocabulary = ReadonlyMap<string, string>;

export function vocabularyOf(entity: keyof Statuses): Vocabulary {
  const statuses: [string, string[]][] = Object.entries(STATUS_WORDS[entity]);
  return new Map(statuses.flatMap(([status, words]) => [status, ...words].map((word) => [word, status])));
}

export function wordsFor(vocabulary: Vocabulary, statuses: string[]): string[] {
  return [...vocabulary].flatMap(([word, status]) => (statuses.includes(status) ? word : []));
}
