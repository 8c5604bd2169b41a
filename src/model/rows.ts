import type { Entity, Row } from "./columns";
import type { Finding, Labels } from "./finding";
import { compareIds, type Id } from "./id";

export const COUNTS = ["comments", "replies", "follows", "posts"] as const;
export type Count = (typeof COUNTS)[number];

export interface Run extends Row<"runs"> {
  /** Null until it has ended. */
  ended_at: number | null;
  /** The rows behind each count that it claims. */
  actual: Record<Count, number>;
}

/** Its published_at is null unless it is published. */
export type Post = Row<"posts">;

export type Profile = Pick<Post, "platform" | "account">;

export interface Action {
  id: Id;
  at: number;
  /** An engagement's target, or a post's caption. */
  subject: string | null;
}

/** The actions of one platform, account and kind, in order of time and then id. */
export interface Lane extends Profile {
  entity: "engagement" | "post";
  kind: string;
  actions: Iterable<Action>;
}

export type Fault = "missing" | "time" | "ahead" | "status" | "count" | "id" | "repeated";

/** The values of one column that could not be read, with the last row that has one. */
export interface BadColumn {
  entity: Entity;
  column: string;
  count: number;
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
  /** The engagements. */
  lanes: Lane[];
  census: Partial<Record<Entity, Census>>;
  badColumns: BadColumn[];
  unsettledEffects: UnsettledEffect[];
  /** What each custom check's SELECT gave, or what stopped it. */
  selected: Map<string, Finding[] | Error>;
}

/** What became of the row that an open finding is about. */
export type RowFate =
  "gone" | "unreadable" | { labels: Labels; status: string | null; scheduled_at?: number | null };

export function inOrder(a: Pick<Action, "id" | "at">, b: Pick<Action, "id" | "at">): number {
  return a.at - b.at || compareIds(a.id, b.id);
}

/** The column by which the rows behind a run's count name their run. */
export function linkOf(count: Count): "engagements.run_id" | "posts.run_id" {
  return count === "posts" ? "posts.run_id" : "engagements.run_id";
}

/** The row that a built-in check's target names, as in post/12. */
export function rowOf(target: string): { entity: Entity; id: string } | undefined {
  const [, one, id = ""] = /^(run|engagement|post)\/(.+)$/s.exec(target) ?? [];
  return one ? { entity: `${one}s` as Entity, id } : undefined;
}
