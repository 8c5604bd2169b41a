import type Database from "better-sqlite3";
import { causeOf } from "../model/cause";
import { type Labels, labelsOf } from "../model/finding";
import { maskJson, maskName, maskSecrets } from "../secrets/mask";
import { WEEK } from "../time/duration";
import { effectDigest } from "./fingerprint";
import { remask, remaskText } from "./remask";
import { SCHEMA } from "./schema";

// All that this version knows of format 1.

const TABLES = [
  "runs",
  "suite_checks",
  "verdicts",
  "sightings",
  "findings",
  "finding_days",
  "deliveries",
  "effects",
];
const INDEXES =
  "runs_by_id runs_by_time verdicts_by_suite verdicts_by_check verdicts_by_target verdicts_by_day findings_current findings_acked effects_unsettled";

/** Its current_until for an open state, and its acked_until for an ack with no end. */
const FOREVER = Number.MAX_SAFE_INTEGER;

/** Format 1 kept labels only at the start of a built-in check's text. */
const PROFILE_CHECKS =
  /^(?:pacing|duplicate|daily-cap|(?:failed|overdue|unconfirmed)-post|same-(?:ending|opening)|all-questions)$/;
const PHASE_CHECKS = /^(?:count-mismatch|(?:failed|stuck|missed)-run|overlapping-runs)$/;
const PROFILE =
  /^([^/]+?)(?:\/(.+?))?: (?:post (?:failed|due|published)|[\d,]+ captions |[^:]+ (?:at \d{4}-|o[nf] "))/s;
const PHASE = /^(.+?): (?:the run of|no run started)/s;

// An open state's labels are left unknown, so that none can turn new through a misread text.
// Findings keep their ids. Each gets up to three changes, with the ids 3n, 3n + 1 and 3n + 2.
const COPY = `
INSERT INTO runs
  SELECT id, suite, day, run_id, attempt, fingerprint, checks, at IS NULL, coalesce(at, (
    SELECT CAST(1000 * unixepoch(max(recorded_at), 'subsec') AS INTEGER)
    FROM old_sightings JOIN old_verdicts v ON v.id = verdict WHERE run = r.id)), windows
  FROM old_runs r;
INSERT INTO suite_checks (suite, check_name, first_day, completed_at)
  SELECT suite, check_name, first_day, (SELECT max(at) FROM old_runs r WHERE r.day = c.completed_day AND r.suite = c.suite)
  FROM old_suite_checks c;
INSERT INTO verdicts
  SELECT *, labels_in(check_name, text), cause_in(check_name, target, text), NULL FROM old_verdicts ORDER BY id;
INSERT INTO sightings SELECT * FROM old_sightings;
INSERT INTO finding_days SELECT * FROM old_finding_days;
INSERT INTO effects SELECT effect_digest(scope, key), masked(scope), masked(key), fingerprint, state, token, started_at, lease_until
  FROM old_effects;

CREATE TEMP TABLE last_runs AS SELECT suite, max(at) AS at FROM old_runs WHERE at <= clock() GROUP BY suite;
CREATE TEMP VIEW lives AS
  SELECT f.*, v.labels, masked_text(f.ack_reason) AS reason, coalesce(f.opened_at, opener.at) AS since, coalesce(last.at, opener.at) AS last_run, resolver.at AS resolved_at,
    CASE WHEN f.current_until IS NULL THEN 'outside'
      WHEN f.current_until = ${FOREVER} OR f.resolved_by IS NOT NULL THEN 'state'
      WHEN f.check_name = 'bad-row' THEN 'transient' ELSE 'event' END AS kind
  FROM old_findings f JOIN verdicts v ON v.id = f.verdict JOIN runs opener ON opener.id = f.opened_by
    LEFT JOIN runs resolver ON resolver.id = f.resolved_by LEFT JOIN last_runs last ON last.suite = f.suite;
CREATE TEMP TABLE latest (finding_id TEXT PRIMARY KEY, id INTEGER, recorded_at TEXT);
INSERT INTO latest SELECT finding_id, max(id), recorded_at FROM verdicts WHERE finding_id IS NOT NULL GROUP BY finding_id;
INSERT INTO findings
  SELECT l.id, finding_id, suite, check_name, masked_target(check_name, target), kind,
    CASE WHEN resolved_by IS NOT NULL THEN 'resolved'
      WHEN kind = 'state' OR (kind = 'transient' AND current_until - ${WEEK} >= last_run) THEN 'open' ELSE 'passed' END,
    iif(current_until = ${FOREVER}, NULL, nullif(labels, '{}')), '[]', NULL, NULL, first_day, since,
    CASE WHEN kind = 'outside' THEN CAST(1000 * unixepoch(recorded_at, 'subsec') AS INTEGER)
      WHEN current_until = ${FOREVER} THEN last_run ELSE current_until - ${WEEK} END,
    coalesce(resolved_by, opened_by), iif(resolved_by IS NULL, NULL, 'mended'),
    iif(acked_until IS NULL, NULL, json_object('until', nullif(acked_until, ${FOREVER}), 'reason', reason)),
    iif(kind = 'outside', latest.id, verdict)
  FROM lives l JOIN latest USING (finding_id);
INSERT INTO changes
  SELECT 3 * id, id, since, 'opened', 1, verdict, NULL FROM lives
  UNION ALL SELECT 3 * id + 1, id, since, 'acknowledged', 0, NULL, reason FROM lives WHERE acked_until IS NOT NULL
  UNION ALL SELECT 3 * id + 2, id, resolved_at, 'resolved', 1, NULL, 'mended' FROM lives WHERE resolved_by IS NOT NULL;
UPDATE verdicts SET masked = remasked(f.kind, f.target, key, verdicts.target, text, detail, verdicts.labels)
  FROM findings f JOIN changes c ON c.id = 3 * f.id WHERE verdicts.id IN (f.verdict, c.verdict);

-- Every channel starts at the end, so that it is owed nothing but what is current and was not delivered.
INSERT INTO channels SELECT channel, suite, (SELECT max(id) FROM changes) FROM (
  SELECT channel, suite FROM old_deliveries JOIN old_findings f ON f.id = finding
  UNION SELECT 'log', suite FROM old_findings);
INSERT INTO deliveries (change, channel, delivered)
  SELECT 3 * id, channel, 1 FROM old_deliveries d JOIN old_findings f ON f.id = finding
    WHERE d.edition >= f.edition OR (resolved_by IS NOT NULL AND d.edition > 0)
  UNION ALL SELECT 3 * id + 2, channel, d.edition >= l.edition FROM old_deliveries d JOIN lives l ON l.id = finding
    WHERE resolved_by IS NOT NULL AND channel <> 'only-new' AND (d.edition >= l.edition OR current_until > last_run)
  UNION ALL SELECT 3 * id, channel, 0 FROM old_deliveries d JOIN lives l ON l.id = finding
    WHERE resolved_by IS NULL AND d.edition < l.edition AND current_until > last_run
  UNION ALL SELECT 3 * id, 'log', 1 FROM lives WHERE kind = 'event';
INSERT INTO label_values SELECT DISTINCT label.key, label.value FROM (SELECT DISTINCT labels FROM verdicts), json_each(labels) label;
DROP VIEW lives;
DROP TABLE last_runs;
DROP TABLE latest;
`;

/** Brings a ledger of format 1 to the present one, inside the caller's transaction. */
export function migrate(db: Database.Database): void {
  db.function("masked", maskName);
  db.function("masked_text", (text: string | null) => text && maskSecrets(text));
  db.function("masked_target", maskedTarget);
  db.function("effect_digest", effectDigest);
  db.function("clock", Date.now);
  db.function("labels_in", (check, text) => JSON.stringify(labelsIn(check, text)));
  db.function("cause_in", causeIn);
  db.function("remasked", (kind, shownTarget, key, target, text, detail, labels) =>
    JSON.stringify(remask({ kind, key, target, text, detail, labels: JSON.parse(labels) }, shownTarget)),
  );
  // Erasing the old tables takes the unmasked keys with them, and a user's own view goes on reading `checks`.
  db.exec("PRAGMA secure_delete = ON; PRAGMA legacy_alter_table = ON; DROP VIEW checks");
  for (const index of INDEXES.split(" ")) db.exec(`DROP INDEX ${index}`);
  for (const table of TABLES) db.exec(`ALTER TABLE ${table} RENAME TO old_${table}`);
  db.exec(SCHEMA + COPY);
  for (const table of TABLES) db.exec(`DROP TABLE old_${table}`);
  db.exec("PRAGMA secure_delete = OFF");
}

function labelsIn(check: string | null, text: string): Labels {
  const [, platform, account] = (PROFILE_CHECKS.test(check ?? "") && PROFILE.exec(text)) || [];
  const [, phase] = (PHASE_CHECKS.test(check ?? "") && PHASE.exec(text)) || [];
  return maskJson(labelsOf({ platform, account, phase }), maskName) as Labels;
}

function causeIn(check: string | null, target: string, text: string): string | null {
  const labels = labelsIn(check, text);
  return check && causeOf(check, remaskText({ kind: "state", target, text, labels }), labels);
}

/** As the next run will name it. An effect's key is masked by itself, before it becomes part of a target. */
function maskedTarget(check: string, target: string): string {
  return maskName(
    check === "unsettled-effect" ? target.replace(/(?<=^effect\/[^/]*\/).*/s, maskName) : target,
  );
}
