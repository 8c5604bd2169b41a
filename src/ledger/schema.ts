/** "SUPV" */
export const APPLICATION_ID = 0x53555056;
export const FORMAT = 1;

/** The `current_until` of a state that is open, and the `acked_until` of an ack with no end. */
export const FOREVER = Number.MAX_SAFE_INTEGER;

// Times are epoch milliseconds, except in `checks`. docs/architecture.md explains the tables.
export const SCHEMA = `
PRAGMA application_id = ${APPLICATION_ID};
PRAGMA user_version = ${FORMAT};
CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  suite TEXT NOT NULL,
  day TEXT NOT NULL,
  run_id TEXT NOT NULL,
  attempt INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  checks TEXT,
  at INTEGER,
  windows TEXT,
  UNIQUE (day, suite, run_id)
);
CREATE INDEX runs_by_id ON runs (run_id);
CREATE INDEX runs_by_time ON runs (suite, at) WHERE at IS NOT NULL;
CREATE TABLE suite_checks (
  suite TEXT NOT NULL,
  check_name TEXT NOT NULL,
  first_day TEXT,
  completed_day TEXT,
  PRIMARY KEY (suite, check_name)
) WITHOUT ROWID;
CREATE TABLE verdicts (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  finding_id TEXT,
  suite TEXT NOT NULL,
  check_name TEXT,
  target TEXT NOT NULL,
  day TEXT NOT NULL,
  run_id TEXT NOT NULL,
  severity TEXT,
  score INTEGER,
  text TEXT NOT NULL,
  detail TEXT NOT NULL,
  recorded_at TEXT NOT NULL
);
CREATE INDEX verdicts_by_suite ON verdicts (suite);
CREATE INDEX verdicts_by_check ON verdicts (check_name);
CREATE INDEX verdicts_by_target ON verdicts (target);
CREATE INDEX verdicts_by_day ON verdicts (day);
CREATE VIEW checks AS
  SELECT key, finding_id, suite, check_name, target, day, run_id, severity, score, text, detail, recorded_at
  FROM verdicts;
CREATE TABLE sightings (
  run INTEGER NOT NULL,
  verdict INTEGER NOT NULL,
  PRIMARY KEY (run, verdict)
) WITHOUT ROWID;
CREATE TABLE findings (
  id INTEGER PRIMARY KEY,
  finding_id TEXT NOT NULL,
  suite TEXT NOT NULL,
  check_name TEXT NOT NULL,
  target TEXT NOT NULL,
  first_day TEXT NOT NULL,
  verdict INTEGER NOT NULL,
  opened_by INTEGER NOT NULL,
  opened_at INTEGER,
  resolved_by INTEGER,
  edition INTEGER NOT NULL DEFAULT 1,
  current_until INTEGER,
  acked_until INTEGER,
  ack_reason TEXT,
  UNIQUE (target, finding_id)
);
CREATE INDEX findings_current ON findings (suite, current_until) WHERE current_until IS NOT NULL;
CREATE INDEX findings_acked ON findings (acked_until) WHERE acked_until IS NOT NULL;
CREATE TABLE finding_days (
  day TEXT NOT NULL,
  finding INTEGER NOT NULL,
  opened INTEGER NOT NULL,
  PRIMARY KEY (day, finding)
) WITHOUT ROWID;
CREATE TABLE deliveries (
  channel TEXT NOT NULL,
  finding INTEGER NOT NULL,
  edition INTEGER NOT NULL DEFAULT 0,
  claim TEXT,
  PRIMARY KEY (channel, finding)
) WITHOUT ROWID;
CREATE TABLE effects (
  scope TEXT NOT NULL,
  key TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  state TEXT NOT NULL,
  token TEXT,
  started_at INTEGER NOT NULL,
  lease_until INTEGER NOT NULL,
  PRIMARY KEY (scope, key)
) WITHOUT ROWID;
CREATE INDEX effects_unsettled ON effects (state) WHERE state IN ('leased', 'unknown');
`;
