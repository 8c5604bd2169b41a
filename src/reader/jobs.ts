import { proposeMappings } from "../init/propose";
import { surveySource } from "../init/survey";
import { queryCustom } from "../source/custom";
import { lookUpRows } from "../source/lookup";
import type { SourceSpec } from "../source/mapping";
import type { Session } from "../source/session";
import { readSnapshot } from "../source/snapshot";

/** All that is ever asked of a source. Inputs and results are plain data, so that they can cross to a child. */
const JOBS = {
  snapshot: readSnapshot,
  custom: queryCustom,
  rows: lookUpRows,
  survey: surveySource,
  proposals: proposeMappings,
};

export type JobName = keyof typeof JOBS;
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface Job<Name extends JobName = JobName> {
  name: Name;
  source: SourceSpec;
  input: Parameters<(typeof JOBS)[Name]>[2];
}

export function runJob<Name extends JobName>(session: Session, job: Job<Name>): Promise<JobResult<Name>> {
  return JOBS[job.name](session, job.source, job.input as never) as Promise<JobResult<Name>>;
}

export type Reader = <Name extends JobName>(job: Job<Name>) => Promise<JobResult<Name>>;
