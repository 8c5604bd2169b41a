import { missingServers } from "./server-process";

/** Says, after the results, which servers' tests were left out. */
export default function announce() {
  const missing = missingServers().join(" and ");
  if (missing && process.env.REQUIRE_SERVERS) throw new Error(`no server is installed for ${missing}`);
  return () =>
    missing &&
    console.log(
      `Left out: the tests on ${missing}. Install Debian's postgresql and mariadb-server to run them.`,
    );
}
