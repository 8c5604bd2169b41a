import { request as requestHttp } from "node:http";
import { request as requestHttps } from "node:https";
import { codeOf } from "../common/errors";
import { formatDuration } from "../time/duration";

/** Only a 2xx answer is success: a redirect would turn the POST into a GET. No error names the URL. */
export function postJson(address: string, body: unknown, timeout: number): Promise<void> {
  const url = new URL(address);
  const signal = AbortSignal.timeout(timeout);
  const headers = { "content-type": "application/json", "user-agent": "supervise" };
  return new Promise((resolve, reject) => {
    const send = url.protocol === "https:" ? requestHttps : requestHttp;
    const request = send(url, { method: "POST", headers, signal, agent: false }, (response) => {
      const status = response.statusCode ?? 0;
      if (status >= 200 && status < 300) resolve();
      else reject(new Error(`answered ${status}`));
      response.destroy();
    });
    request.on("error", (error) => {
      const cause = signal.aborted
        ? `gave no answer in ${formatDuration(timeout)}`
        : `could not be reached (${codeOf(error)})`;
      reject(new Error(cause));
    });
    // After any answer or error this changes nothing.
    request.on("close", () => reject(new Error("closed the connection with no answer")));
    request.end(JSON.stringify(body));
  });
}
