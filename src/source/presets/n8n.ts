import type { Engine } from "../session";
import { minuteBefore } from "./dialect";
import type { Preset } from "./preset";
import { readExecutionError } from "./saved-errors";

/** It can be megabytes, so it stands only in a CASE that few executions reach. */
const DATA = `(SELECT d.data FROM execution_data d WHERE d."executionId" = e.id)`;

/** The message goes on "it timed out" or "the system is shutting down". A person's stop is "cancelled manually". */
const WAS_CUT_OFF = `${DATA} LIKE '%"The execution was cancelled because %'`;

// An execution that is not to be saved stays `running`, and is marked as deleted.
const EXECUTIONS = `
SELECT CAST(e.id AS TEXT) AS id, w.name AS phase,
  CASE WHEN e.status <> 'canceled' THEN e.status WHEN ${WAS_CUT_OFF} THEN 'error' ELSE e.status END AS status,
  COALESCE(e."startedAt", e."createdAt") AS started_at,
  CASE WHEN e.status <> 'waiting' THEN e."stoppedAt" END AS finished_at,
  CASE WHEN e.status IN ('error', 'crashed', 'canceled') THEN ${DATA} END AS error
FROM execution_entity e
JOIN workflow_entity w ON w.id = e."workflowId"
WHERE e.mode NOT IN ('manual', 'evaluation') AND e."deletedAt" IS NULL`;

/** Each workflow's latest success, where no execution shows it. Without it, the workflow would seem to have stopped. */
function unsavedSuccesses(engine: Engine): string {
  return `
SELECT 'latest-' || w.id, w.name, 'success', s."latestEvent", NULL, NULL
FROM workflow_statistics s
JOIN workflow_entity w ON w.id = s."workflowId"
WHERE s.name = 'production_success' AND NOT EXISTS (
  SELECT 1 FROM execution_entity e
  WHERE e."workflowId" = w.id AND e.status = 'success' AND e.mode <> 'manual' AND e."deletedAt" IS NULL
    AND e."stoppedAt" >= ${minuteBefore(engine, 's."latestEvent"')})`;
}

export const n8n: Preset = {
  engines: ["sqlite", "postgres"],
  tables: {
    execution_entity: ["workflowId", "mode", "status", "createdAt", "startedAt", "stoppedAt", "deletedAt"],
    execution_data: ["executionId", "data"],
    workflow_entity: ["name"],
    workflow_statistics: ["workflowId", "name", "latestEvent"],
  },
  mappings: (engine) => ({ runs: `${EXECUTIONS}\nUNION ALL${unsavedSuccesses(engine)}` }),
  // A Wait node may hold an execution for weeks, and so far all has gone well. n8n counts `unknown` as unfinished.
  statuses: { runs: { ok: ["waiting"], running: ["unknown"] } },
  // Webhooks and sub-workflows run side by side by design.
  checksOff: ["overlapping-runs"],
  readError: readExecutionError,
};
