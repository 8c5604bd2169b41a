import * as v from "valibot";
import { SEVERITIES } from "../common/severity";
import { boolean, described, oneOf, runId, string } from "../input/fields";
import { closedObject } from "../input/validate";

export const runSchema = closedObject({
  run_id: v.optional(
    described(runId, "Names this run. Reuse it only to retry this same run. Left out, a unique one is made."),
  ),
  now: v.optional(described(string, "Judge as at this ISO 8601 time, and not the present.")),
  since: v.optional(described(string, 'Report every event from this ISO 8601 time or date on, or "all".')),
  check: v.optional(
    described(
      v.pipe(v.array(string, "must be a list of check names"), v.nonEmpty("must name at least one check")),
      "Run only these checks.",
    ),
  ),
  dry_run: v.optional(described(boolean, "Write nothing and send nothing."), false),
  only_new: v.optional(described(boolean, "Report only what no only_new run has reported."), false),
  adopt: v.optional(
    described(boolean, "Hand the ledger over to this database and config, as they are now."),
    false,
  ),
  fail_on: v.optional(
    described(oneOf([...SEVERITIES, "never"]), "The severity that makes exit_status 1."),
    "error",
  ),
});

export type RunOptions = v.InferInput<typeof runSchema>;
export type CheckedRunOptions = v.InferOutput<typeof runSchema>;
