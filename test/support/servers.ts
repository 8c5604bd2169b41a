import { afterAll, beforeAll, describe } from "vitest";
import { missingServers, startServer } from "./server-process";

/** Describes tests that need a server, which `define` is given. Where it is not installed, they are skipped. */
export function describeOn(engine, define) {
  describe.skipIf(missingServers().includes(engine))(engine, () => {
    const server = { engine };
    beforeAll(async () => void Object.assign(server, await startServer(engine)));
    afterAll(() => server.stop?.());
    define(server);
  });
}
