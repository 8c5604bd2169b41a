import type { Severity } from "../common/severity";
import type { Labels } from "./finding";

// The shapes that the CLI prints as JSON, MCP returns and the library exports.

export type Outcome = "recorded" | "replayed";

/** What the ledger holds after a call. The two counts include the summary. */
export interface Receipt {
  recorded: number;
  replayed: number;
  summary: { key: string; outcome: Outcome; score: number };
  rows: { key: string; outcome: Outcome }[];
}

/** A row of `checks`. A summary has the target "(all)" and a score, and no finding_id, check or severity. */
export interface CheckRow {
  key: string;
  finding_id: string | null;
  suite: string;
  check: string | null;
  target: string;
  day: string;
  run_id: string;
  severity: Severity | null;
  score: number | null;
  text: string;
  detail: Record<string, unknown>;
  recorded_at: string;
  labels: Labels;
  /** Null in a summary. */
  cause: string | null;
}

export interface CheckPage {
  rows: CheckRow[];
  /** Pass it as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
}

export interface ReportedFinding {
  check: string;
  target: string;
  severity: Severity;
  state: "new" | "ongoing";
  acked: boolean;
  text: string;
  detail: Record<string, unknown>;
  labels: Labels;
  /** The same for findings that have one cause. */
  cause: string;
  key: string;
  /** When a run first saw it, or saw it return. */
  first_seen: string;
}

export interface OpenFinding extends ReportedFinding {
  /** True for a state, which holds until it is mended. */
  holds: boolean;
}

/** Its row was put right, its row was deleted, or its check no longer runs. */
export type Why = "mended" | "gone" | "unchecked";

export interface Resolved {
  check: string;
  target: string;
  why: Why;
}

export interface Report {
  suite: string;
  run_id: string;
  at: string;
  day: string;
  last_run: string | null;
  seen: { runs: number; engagements: number; posts: number };
  /** The posts that are scheduled or publishing. */
  queued: number;
  checked: string[];
  skipped: { check: string; reason: string }[];
  /** Of the whole run, even where only_new narrows `findings`. */
  counts: { findings: number; new: number; ongoing: number; resolved: number; acked: number };
  findings: ReportedFinding[];
  resolved: Resolved[];
  receipt: Receipt | null;
  notes: string[];
  /** What could not be checked, recorded or sent. */
  errors: string[];
  exit_status: 0 | 1 | 2;
}

export interface Period {
  findings: number;
  new: number;
  runs: number;
  /** The engagements made, posts due or runs ended, whichever the check is about. Null where that is unknown. */
  judged: number | null;
}

export interface CheckTrend {
  suite: string;
  check: string;
  current: Period;
  previous: Period;
  /** Every day of both periods, oldest first. */
  daily: { day: string; findings: number; runs: number; settings_changed?: true }[];
}

export interface Trend {
  days: number;
  current: { from: string; to: string };
  previous: { from: string; to: string };
  checks: CheckTrend[];
}

export interface Ack {
  suite: string;
  check: string;
  target: string;
  text: string;
  reason: string | null;
  /** Null for ever. */
  until: string | null;
  /** For an ack of later findings: which of them. Its target is "(future)". */
  standing?: { check?: string; labels: Labels };
}

export interface Status {
  at: string;
  /** `last_run` is null where every run is dated ahead of the clock. */
  suites: { suite: string; last_run: string | null }[];
  findings: (ReportedFinding & { suite: string })[];
  exit_status: 0 | 1;
}

/** By column, with secrets masked and times in ISO 8601. */
export type ShownRow = Record<string, string | number | null>;

export interface Story {
  target: string;
  /** Oldest first. */
  history: {
    at: string;
    check: string;
    change: "opened" | "changed" | "acknowledged" | "resolved" | "delivered";
    text: string;
  }[];
  row: ShownRow | null;
  /** The earlier row that a finding holds this one against. */
  other: { target: string; row: ShownRow | null } | null;
  /** Why a row is not shown. */
  notes: string[];
}

export type EffectOutcome = "done" | "failed" | "unknown";

/** `note` says so where the call created the ledger. */
export type EffectDecision = { key: string; scope: string; message: string; note?: string } & (
  | { decision: "execute"; token: string; lease_until: string }
  | { decision: "duplicate" | "in_flight" | "indeterminate" | "idempotency_key_reuse" }
);

export interface EffectState {
  key: string;
  scope: string;
  outcome: EffectOutcome;
}

/** What a receiver is sent. */
export type Message = Pick<Report, "suite" | "run_id" | "at" | "findings" | "resolved" | "errors">;
