export { type ErrorCode, SuperviseError } from "./common/errors";
export type { Severity } from "./common/severity";
export type { Locations } from "./config/locations";
export type { Labels } from "./model/finding";
export type * from "./model/results";
export { type AckInput, ack, listAcks, type UnackInput, unack } from "./operations/acks";
export {
  type BeginEffectInput,
  beginEffect,
  type FinishEffectInput,
  finishEffect,
  renewEffect,
  settleEffect,
} from "./operations/effects";
export { type ListChecksInput, listChecks } from "./operations/list-checks";
export { type RecordChecksInput, recordChecks } from "./operations/record-checks";
export { type ShowInput, show } from "./operations/show";
export { type StatusInput, status } from "./operations/status";
export { lintSeries, supervise } from "./operations/suites";
export { checkTrend, openFindings, type TrendInput } from "./operations/trend";
export type { RunOptions } from "./suite/options";
