import type { Entity, Row } from "./columns";
import type { Finding, Labels } from "./finding";
import type { Id } from "./id";
import type { Lane } from "./lane";

export const COUNTS = ["comments", "replies", "follows", "posts"] as const;
export type Count = (typeof COUNTS)[number];

export interface Run extends Row<"runs"> {
  /** Null until it has ended. */
  ended_at: number | null;
  /** The rows behind each count that it claims. NaN where one has a status that is not known. */
  actual: Record<Count, number>;
}

/** Its published_at is null unless it is published. */
export type Post = Row<"posts">;

export type Profile = Pick<Post, "platform" | "account">;

export type Engagement = Row<"engagements">;

export type Fault = "missing" | "time" | "ahead" | "status" | "count" | "id" | "repeated";

/** The values of one column that could not be read, with the last row that has one. */
export interface BadColumn {
  entity: Entity;
  column: string;
  count: number;
  /** How many rows have each status word that is not known. */
  words: Map<string, number>;
  last: { id: Id | null; fault: Fault; value: string | null };
}

/** Counting stops here, which is enough to tell an emptied table from a small one. */
export const PLENTY_OF_ROWS = 20;

/** What an entity holds as a whole, whatever the window. */
export interface Census {
  /** Up to PLENTY_OF_ROWS. */
  rows: number;
  /** When its latest row was done. */
  newest: number | null;
}

export interface UnsettledEffect {
  scope: string;
  key: string;
  startedAt: number;
}

/** What checks judge: the rows of the window and its lookback, and unfinished or failed ones of any age. */
export interface Rows {
  /** In order of start and then id. */
  runs: Run[];
  /** In order of id. */
  posts: Post[];
  /** The engagements that went well. */
  lanes: Lane[];
  /** Those that failed; or all, where a check needs a column that lanes do not hold. */
  engagements: Engagement[];
  /** For a check that uses runs.phase: each phase that has ever run, by folded name, and how many of its runs are older than these. */
  olderRuns: Map<string, number>;
  census: Partial<Record<Entity, Census>>;
  badColumns: BadColumn[];
  /** The times that may really be later, since they carry no zone and the clocks showed them twice. */
  uncertainTimes: Set<number>;
  unsettledEffects: UnsettledEffect[];
  /** What each custom check's SELECT gave, or what stopped it. */
  selected: Map<string, Finding[] | Error>;
}

/** What became of the row that an open finding is about. */
export type RowFate =
  "gone" | "unreadable" | { labels: Labels; status: string | null; scheduled_at?: number | null };

/** The column by which the rows behind a run's count name their run. */
export function linkOf(count: Count): "engagements.run_id" | "posts.run_id" {
  return count === "posts" ? "posts.run_id" : "engagements.run_id";
}

/** The row that a built-in check's target names, as in post/12. */
export function rowOf(target: string): { entity: Entity; id: string } | undefined {
  const [, one, id = ""] = /^(run|engagement|post)\/(.+)$/s.exec(target) ?? [];
  return one ? { entity: `${one}s` as Entity, id } : undefined;
}
