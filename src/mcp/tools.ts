import type { ToolAnnotations } from "@modelcontextprotocol/server";
import * as v from "valibot";
import { SuperviseError } from "../common/errors";
import type { Locations } from "../config/locations";
import { described, string } from "../input/fields";
import { closedObject, validate } from "../input/validate";
import { type AckInput, ack, ackSchema } from "../operations/acks";
import { beginEffect, beginSchema, finishEffect, finishSchema } from "../operations/effects";
import { type ListChecksInput, listSchema } from "../operations/list-checks";
import { type RecordChecksInput, recordChecks, recordSchema } from "../operations/record-checks";
import { type ShowInput, show, showSchema } from "../operations/show";
import { status, statusSchema } from "../operations/status";
import { lintSeries, supervise } from "../operations/suites";
import { checkTrend, type TrendInput, trendSchema } from "../operations/trend";
import { runSchema } from "../suite/options";
import * as outputs from "./outputs";
import { listPage, shortAcks, shortReceipt, shortReport, shortStory, shortTrend, statusPage } from "./paging";

export interface Tool {
  description: string;
  input: v.GenericSchema;
  output: v.GenericSchema;
  annotations: ToolAnnotations;
  run(input: never, locations: Locations): object | Promise<object>;
}

const READS: ToolAnnotations = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};
const ADDS_ONCE: ToolAnnotations = { ...READS, readOnlyHint: false };

const RUN_ID_RULE =
  "A run_id names one run. To retry after an error or a dropped connection, reuse the same run_id: nothing is " +
  "recorded twice. For any other run, even on the same day, choose a new one, like publish-1115. Never use the date alone.";

// A server cannot know that its reply arrived, so it must not mark findings as delivered.
const { only_new: _onlyNew, ...suiteOptions } = runSchema.entries;
const suiteSchema = closedObject(suiteOptions);

const statusPageSchema = closedObject({
  ...statusSchema.entries,
  cursor: v.optional(described(string, "The next_cursor of the page before.")),
});

function suiteTool(purpose: string, run: typeof supervise): Tool {
  return {
    description: `${purpose} Records the verdicts, and returns each finding as new or ongoing. ${RUN_ID_RULE}`,
    input: suiteSchema,
    output: outputs.report,
    // Without a run_id each call is another run, and [notify] may send its findings out.
    annotations: { ...ADDS_ONCE, idempotentHint: false, openWorldHint: true },
    run: async (options: unknown, locations) =>
      shortReport(await run(validate(suiteSchema, options), locations)),
  };
}

/** A server's ledger is made by its first write, which an agent may well ask about before. */
function orBeforeFirstWrite(read: () => object, empty: object): object {
  try {
    return read();
  } catch (error) {
    if (error instanceof SuperviseError && error.code === "no_ledger")
      return { ...empty, note: error.message };
    throw error;
  }
}

export const TOOLS: Record<string, Tool> = {
  supervise: suiteTool(
    "Checks the automation's database for failed, overdue and duplicate posts, hasty actions, and runs that failed, stuck or never came.",
    supervise,
  ),
  lint_series: suiteTool(
    "Checks last week's and next week's captions for the same opening or ending, and for always asking a question. Call it before publishing.",
    lintSeries,
  ),
  status: {
    description:
      "Says what is open now, from the ledger alone: counts, then causes, then findings. Look at each suite's last_run " +
      "first, since a suite that has stopped running finds nothing. While next_cursor is not null, pass it as cursor for more.",
    input: statusPageSchema,
    output: outputs.status,
    annotations: READS,
    run(input: unknown, locations) {
      const { cursor, ...query } = validate(statusPageSchema, input);
      const empty = { suites: [], findings: [], next_cursor: null };
      return orBeforeFirstWrite(() => statusPage(status(query, locations), cursor), empty);
    },
  },
  show: {
    description:
      "Tells one target's story: each change and delivery in order, and its row in the automation's database.",
    input: showSchema,
    output: outputs.story,
    annotations: READS,
    run: async (input: ShowInput, locations) => shortStory(await show(input, locations)),
  },
  ack: {
    description:
      "Sets findings aside, so that they are still recorded but no longer sent or failed on. Give a target, or all with " +
      "filters; future covers later findings too. Use it only when the owner has said to.",
    input: ackSchema,
    output: outputs.acks,
    // It silences alerts, so a client should ask first.
    annotations: { ...ADDS_ONCE, destructiveHint: true, idempotentHint: false },
    run: (input: AckInput, locations) => shortAcks(ack(input, locations)),
  },
  record_checks: {
    description:
      "Records the findings of your own checks, all or nothing, with one summary for the run. Call it once per run, with " +
      `findings [] if there are none. ${RUN_ID_RULE} A retry must send the same day and findings; other findings are ` +
      "refused as idempotency_key_reuse.",
    input: recordSchema,
    output: outputs.receipt,
    annotations: ADDS_ONCE,
    run: (input: RecordChecksInput, locations) => shortReceipt(recordChecks(input, locations)),
  },
  list_checks: {
    description:
      "Lists recorded findings and run summaries, newest first. Filter by run_id to confirm what a run recorded. " +
      "Results come in pages: while next_cursor is not null, pass it as cursor for more.",
    input: listSchema,
    output: outputs.page,
    annotations: READS,
    run: (input: ListChecksInput, locations) =>
      orBeforeFirstWrite(() => listPage(input, locations), { rows: [], next_cursor: null }),
  },
  check_trend: {
    description:
      "Says whether each check is catching more or less: distinct findings in the last days against the days before. " +
      "Compare judged, the rows behind each period, and runs too: more findings may only mean more work.",
    input: trendSchema,
    output: outputs.trend,
    annotations: READS,
    run: (input: TrendInput, locations) =>
      orBeforeFirstWrite(() => shortTrend(checkTrend(input, locations)), { checks: [] }),
  },
  begin_effect: {
    description:
      "Ask before a side effect, such as publishing, with a key that names the work and stays the same on every retry. " +
      "Act only on the decision execute, then call finish_effect with its token. duplicate: it is done. in_flight: " +
      "another call holds it; wait. indeterminate: it may have happened; tell the owner, and do not act. " +
      "idempotency_key_reuse: the key belongs to other work.",
    input: beginSchema,
    output: outputs.decision,
    annotations: { ...ADDS_ONCE, idempotentHint: false },
    run: beginEffect,
  },
  finish_effect: {
    description:
      "Reports how a side effect went, with the key, scope and token from begin_effect. Say failed only where it surely " +
      "had no effect, as that frees the key. After a timeout, say unknown. It is safe to repeat.",
    input: finishSchema,
    output: outputs.effect,
    annotations: ADDS_ONCE,
    run: finishEffect,
  },
};
