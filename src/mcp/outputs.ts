import { array, nullable, number, looseObject as object, optional, picklist, string } from "valibot";

// What clients are told to expect. src/model/results.ts has the whole shapes.

const note = optional(string());
const outcome = picklist(["recorded", "replayed"]);
const period = object({ findings: number(), new: number(), runs: number(), judged: nullable(number()) });

export const receipt = object({
  recorded: number(),
  replayed: number(),
  summary: object({ key: string(), outcome, score: number() }),
  rows: array(object({ key: string(), outcome })),
  note,
});

export const report = object({
  run_id: string(),
  checked: array(string()),
  skipped: array(object({ check: string(), reason: string() })),
  findings: array(
    object({ check: string(), target: string(), severity: string(), state: string(), text: string() }),
  ),
  resolved: array(object({ check: string(), target: string() })),
  receipt: nullable(receipt),
  errors: array(string()),
  exit_status: number(),
  note,
});

export const page = object({
  rows: array(object({ key: string(), target: string(), day: string(), run_id: string(), text: string() })),
  next_cursor: nullable(string()),
  note,
});

export const trend = object({
  checks: array(object({ suite: string(), check: string(), current: period, previous: period })),
  note,
});

export const decision = object({
  decision: picklist(["execute", "duplicate", "in_flight", "indeterminate", "idempotency_key_reuse"]),
  message: string(),
  token: optional(string()),
  note,
});

export const effect = object({
  key: string(),
  scope: string(),
  outcome: picklist(["done", "failed", "unknown"]),
});

export const status = object({
  suites: array(object({ suite: string(), last_run: nullable(string()) })),
  findings: report.entries.findings,
  next_cursor: nullable(string()),
  note,
});

export const story = object({
  target: string(),
  history: array(object({ at: string(), check: string(), change: string(), text: string() })),
  row: nullable(object({})),
  note,
});

export const acks = object({
  count: number(),
  acks: array(object({ check: string(), target: string(), until: nullable(string()) })),
  note,
});
