/** "SUPV" */
export const APPLICATION_ID = 0x53555056;
export const FORMAT = 2;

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
  outside INTEGER NOT NULL,
  at INTEGER NOT NULL,
  windows TEXT,
  UNIQUE (day, suite, run_id)
);
CREATE INDEX runs_by_id ON runs (run_id);
CREATE INDEX runs_by_time ON runs (suite, outside, at);
CREATE TABLE bindings (
  suite TEXT PRIMARY KEY,
  source TEXT NOT NULL,
  config TEXT
) WITHOUT ROWID;
CREATE TABLE suite_checks (
  suite TEXT NOT NULL,
  check_name TEXT NOT NULL,
  first_day TEXT,
  completed_at INTEGER,
  settings TEXT,
  settings_from INTEGER,
  memory TEXT,
  PRIMARY KEY (suite, check_name)
);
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
  recorded_at TEXT NOT NULL,
  labels TEXT NOT NULL,
  cause TEXT,
  masked TEXT
);
CREATE INDEX verdicts_by_suite ON verdicts (suite);
CREATE INDEX verdicts_by_check ON verdicts (check_name);
CREATE INDEX verdicts_by_target ON verdicts (target);
CREATE INDEX verdicts_by_day ON verdicts (day);
CREATE VIEW checks AS
  SELECT key, finding_id, suite, check_name, target, day, run_id, severity, score, text, detail, recorded_at,
    labels, cause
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
  kind TEXT NOT NULL,
  status TEXT NOT NULL,
  labels TEXT,
  causes TEXT NOT NULL,
  extent INTEGER,
  happened_at INTEGER,
  first_day TEXT NOT NULL,
  opened_at INTEGER NOT NULL,
  last_seen INTEGER NOT NULL,
  changed_by INTEGER NOT NULL,
  why TEXT,
  ack TEXT,
  verdict INTEGER
);
CREATE INDEX findings_by_target ON findings (target, finding_id);
CREATE INDEX findings_by_status ON findings (suite, status, last_seen);
CREATE INDEX findings_resolved ON findings (changed_by) WHERE status = 'resolved';
CREATE INDEX findings_acked ON findings (suite) WHERE ack IS NOT NULL;
CREATE TABLE changes (
  id INTEGER PRIMARY KEY,
  finding INTEGER NOT NULL,
  at INTEGER NOT NULL,
  change TEXT NOT NULL,
  news INTEGER NOT NULL,
  verdict INTEGER,
  note TEXT
);
CREATE INDEX changes_by_finding ON changes (finding);
CREATE TABLE finding_days (
  day TEXT NOT NULL,
  finding INTEGER NOT NULL,
  opened INTEGER NOT NULL,
  PRIMARY KEY (day, finding)
) WITHOUT ROWID;
CREATE TABLE judged (
  day TEXT NOT NULL,
  entity TEXT NOT NULL,
  total INTEGER NOT NULL,
  counts TEXT NOT NULL,
  PRIMARY KEY (day, entity)
);
CREATE TABLE setting_changes (
  day TEXT NOT NULL,
  suite TEXT NOT NULL,
  check_name TEXT NOT NULL,
  PRIMARY KEY (day, suite, check_name)
) WITHOUT ROWID;
CREATE TABLE label_values (
  label TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (label, value)
) WITHOUT ROWID;
CREATE TABLE standing_acks (
  scope TEXT PRIMARY KEY,
  ack TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE channels (
  name TEXT NOT NULL,
  suite TEXT NOT NULL,
  last_change INTEGER NOT NULL,
  PRIMARY KEY (name, suite)
) WITHOUT ROWID;
CREATE TABLE deliveries (
  change INTEGER NOT NULL,
  channel TEXT NOT NULL,
  delivered INTEGER NOT NULL,
  at INTEGER,
  claim TEXT,
  PRIMARY KEY (change, channel)
) WITHOUT ROWID;
CREATE INDEX deliveries_due ON deliveries (channel) WHERE NOT delivered;
CREATE TABLE effects (
  digest TEXT PRIMARY KEY,
  scope TEXT NOT NULL,
  key TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  state TEXT NOT NULL,
  token TEXT,
  started_at INTEGER NOT NULL,
  lease_until INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX effects_by_name ON effects (scope, key);
CREATE INDEX effects_unsettled ON effects (state) WHERE state IN ('leased', 'unknown');
`;
