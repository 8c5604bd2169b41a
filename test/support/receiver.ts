import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A webhook on loopback. Set `status` to change its answer, or to null for none at all. */
export async function receiver() {
  const hook = { status: 200, attempts: [], accepted: [] };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    hook.attempts.push({ method: request.method, type: request.headers["content-type"], body });
    if (hook.status === 200) hook.accepted.push(body);
    if (hook.status)
      response
        .writeHead(hook.status, { location: "/elsewhere", connection: "upgrade", upgrade: "other" })
        .end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  hook.close = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(hook.close);
  hook.url = `http://127.0.0.1:${server.address().port}/s3cret-path`;
  hook.config = `[notify]\nwebhook = "${hook.url}"\n`;
  hook.delivered = () => hook.accepted.flatMap(({ findings }) => findings.map(({ target }) => target));
  return hook;
}
