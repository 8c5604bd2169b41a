import { ENTITIES } from "../model/columns";
import type { SourceSpec } from "../source/mapping";
import type { Request } from "../source/reading";
import { readSnapshot } from "../source/snapshot";
import { inSnapshot } from "../source/sqlite/access";
import { readInChild } from "./apart";
import type { Job, JobName, JobResult, Reader } from "./jobs";

/** Lends a reader for the source, by the way in which that kind of source is read without harm. */
export type Opener = <Result>(source: SourceSpec, use: (read: Reader) => Promise<Result>) => Promise<Result>;

/** For any caller. A SQLite file is never opened in its process. */
export const withReader: Opener = async (source, use) =>
  source.url ? (await import("./server")).withServer(source, use) : use(readInChild);

/** For a command that has its process to itself. It needs no child where none of the SQL is the user's. */
export const withOwnReader: Opener = (source, use) =>
  source.url ? withReader(source, use) : use(readHereIfSafe);

/** One job, for any caller. */
export const readApart: Reader = (job) => withReader(job.source, (read) => read(job));

async function readHereIfSafe<Name extends JobName>(job: Job<Name>): Promise<JobResult<Name>> {
  const isOurs = job.name === "snapshot" && Object.values(job.source.mappings).every((select) => !select);
  const here =
    isOurs &&
    (await inSnapshot(
      job.source.path,
      async (session) =>
        !session.hasView(ENTITIES) && readSnapshot(session, job.source, job.input as Request),
    ));
  return (here as JobResult<Name> | false) || readInChild(job);
}
