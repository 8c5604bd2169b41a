import { allQuestions } from "../../checks/all-questions";
import { badRow } from "../../checks/bad-row";
import { brokenCaption } from "../../checks/broken-caption";
import { countMismatch } from "../../checks/count-mismatch";
import { dailyCap } from "../../checks/daily-cap";
import { duplicate } from "../../checks/duplicate";
import { failedEngagement } from "../../checks/failed-engagement";
import { failedPost } from "../../checks/failed-post";
import { failedRun } from "../../checks/failed-run";
import { goneQuiet } from "../../checks/gone-quiet";
import { missedRun } from "../../checks/missed-run";
import { oddDuration } from "../../checks/odd-duration";
import { offSchedule } from "../../checks/off-schedule";
import { overduePost } from "../../checks/overdue-post";
import { overlappingRuns } from "../../checks/overlapping-runs";
import { pacing } from "../../checks/pacing";
import { retryLoop } from "../../checks/retry-loop";
import { sameEnding } from "../../checks/same-ending";
import { sameOpening } from "../../checks/same-opening";
import { sourceChanged } from "../../checks/source-changed";
import { stuckRun } from "../../checks/stuck-run";
import { surge } from "../../checks/surge";
import { unconfirmedPost } from "../../checks/unconfirmed-post";
import { unsettledEffect } from "../../checks/unsettled-effect";
import { unusedSetting } from "../../checks/unused-setting";
import type { Check, Suite } from "../model/check";

export const SUPERVISE: Suite = {
  name: "supervise",
  checks: [
    pacing,
    failedPost,
    countMismatch,
    overduePost,
    unconfirmedPost,
    failedRun,
    stuckRun,
    missedRun,
    overlappingRuns,
    duplicate,
    dailyCap,
    goneQuiet,
    surge,
    oddDuration,
    failedEngagement,
    retryLoop,
    offSchedule,
    brokenCaption,
    unusedSetting,
    unsettledEffect,
    sourceChanged,
    badRow,
  ],
  judges: ["runs", "engagements", "posts"],
  custom: true,
};

export const LINT_SERIES: Suite = {
  name: "lint-series",
  checks: [sameEnding, sameOpening, allQuestions, badRow],
  judges: ["posts"],
  custom: false,
};

export const BUILT_IN_SUITES: Suite[] = [SUPERVISE, LINT_SERIES];
export const BUILT_IN_CHECKS: Check[] = [...new Set(BUILT_IN_SUITES.flatMap(({ checks }) => checks))];
