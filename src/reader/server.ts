import { engineOf } from "../source/address";
import type { SourceSpec } from "../source/mapping";
import type { Driver } from "../source/server/driver";
import { guarded } from "../source/server/guard";
import { ServerSession } from "../source/server/session";
import type { Job, JobName, JobResult } from "./jobs";
import { type Reader, runJob } from "./jobs";

/** Lends a reader whose jobs share one transaction. Only a job that ends the connection makes the next begin another. */
export async function withServer<Result>(
  spec: SourceSpec,
  use: (read: Reader) => Promise<Result>,
): Promise<Result> {
  let open: { driver: Driver; session: ServerSession } | undefined;
  const read = async <Name extends JobName>(job: Job<Name>): Promise<JobResult<Name>> => {
    if (!open) {
      const driver = guarded(await openDriver(spec), spec, () => {
        open = undefined;
      });
      open = { driver, session: new ServerSession(driver) };
    }
    return runJob(open.session, job);
  };
  try {
    return await use(read);
  } finally {
    await open?.driver.close();
  }
}

/** A driver loads only when its URL is used. */
async function openDriver(spec: SourceSpec): Promise<Driver> {
  if (engineOf(spec.path) === "postgres")
    return (await import("../source/postgres/driver")).openPostgres(spec);
  return (await import("../source/mysql/driver")).openMysql(spec);
}
