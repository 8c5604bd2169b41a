import { compareText } from "../common/collections";

/** A number where that is exact, so that 7 and '7' are one id; otherwise text. */
export type Id = number | string;

export type Entity = "runs" | "engagements" | "posts";
export type RunStatus = "running" | "ok" | "failed" | "skipped";
export type PostStatus = "draft" | "scheduled" | "publishing" | "published" | "failed" | "cancelled";

export const COUNTS = ["comments", "replies", "follows", "posts"] as const;
export type Count = (typeof COUNTS)[number];

// Times are epoch milliseconds, and text is in NFC. Platforms, accounts and kinds are folded.

export interface Run {
  id: Id;
  phase: string;
  /** Null for a word that we don't know, which bad-row reports. */
  status: RunStatus | null;
  startedAt: number;
  /** Null while it runs. */
  endedAt: number | null;
  /** Null claims nothing. */
  claimed: Record<Count, number | null>;
  actual: Record<Count, number>;
}

export interface Profile {
  platform: string;
  account: string | null;
}

export interface Post extends Profile {
  id: Id;
  status: PostStatus;
  caption: string | null;
  scheduledAt: number | null;
  /** Null unless it is published. */
  publishedAt: number | null;
  externalId: string | null;
  error: string | null;
}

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
  engagements: Lane[];
  badColumns: BadColumn[];
  unsettledEffects: UnsettledEffect[];
}

/** Numbers first. Shorter text goes before longer, which orders 64-bit ids and "e9", "e10" by value. */
export function compareIds(a: Id, b: Id): number {
  if (typeof a === "number") return typeof b === "number" ? a - b : -1;
  return typeof b === "number" ? 1 : a.length - b.length || compareText(a, b);
}

export function inOrder(a: Pick<Action, "id" | "at">, b: Pick<Action, "id" | "at">): number {
  return a.at - b.at || compareIds(a.id, b.id);
}

/** The column by which the rows behind a run's count name their run. */
export function linkOf(count: Count): "engagements.run_id" | "posts.run_id" {
  return count === "posts" ? "posts.run_id" : "engagements.run_id";
}
