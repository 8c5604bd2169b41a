import { closeSync, openSync, rmSync } from "node:fs";
import { fileError } from "../common/files";
import { openDatabase } from "../common/sqlite";

export const DEFAULT_TABLES = `
CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  phase TEXT NOT NULL,
  status TEXT NOT NULL,
  started_at TEXT NOT NULL,
  finished_at TEXT,
  comments INTEGER,
  replies INTEGER,
  follows INTEGER,
  posts INTEGER
);
CREATE TABLE engagements (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id INTEGER,
  platform TEXT NOT NULL,
  account TEXT,
  kind TEXT NOT NULL,
  target TEXT,
  created_at TEXT NOT NULL
);
CREATE TABLE posts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id INTEGER,
  platform TEXT NOT NULL,
  account TEXT,
  status TEXT NOT NULL,
  caption TEXT,
  scheduled_at TEXT,
  published_at TEXT,
  external_id TEXT,
  error TEXT
);
CREATE INDEX runs_started ON runs (started_at);
CREATE INDEX runs_finished ON runs (finished_at);
CREATE INDEX runs_status ON runs (status);
CREATE INDEX engagements_time ON engagements (created_at);
CREATE INDEX engagements_run ON engagements (run_id, kind);
CREATE INDEX posts_status ON posts (status);
CREATE INDEX posts_scheduled ON posts (scheduled_at);
CREATE INDEX posts_published ON posts (published_at);
CREATE INDEX posts_run ON posts (run_id, status);
`;

/** The only write to a source, and only to a file that this call creates. */
export function createSource(path: string): void {
  try {
    closeSync(openSync(path, "wx"));
  } catch (error) {
    throw fileError(`create ${path}`, error);
  }
  try {
    openDatabase(path).exec(`BEGIN; ${DEFAULT_TABLES} COMMIT`).close();
  } catch (error) {
    rmSync(path);
    throw error;
  }
}
