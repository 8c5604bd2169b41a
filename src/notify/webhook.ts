import { type IncomingMessage, request as requestHttp } from "node:http";
import { request as requestHttps } from "node:https";
import { unescape as decode } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../common/errors";
import { MASK } from "../secrets/contexts";
import { excerpt } from "../text/display";
import { formatDuration, SECOND } from "../time/duration";
import type { Post } from "./formats";
import { routeTo } from "./proxy";

const MOST_TRIES = 3;
const FIRST_WAIT = 500;
const LONGEST_WAIT = 15_000;
const LONGEST_ANSWER = 10_000;

interface Refusal {
  status: number;
  retryAfter: string | undefined;
  text: string;
}

/** Only a 2xx answer is success: a redirect would turn the POST into a GET. No error names the URL. */
export async function post(what: Post, timeout: number): Promise<void> {
  for (let tries = 1; ; tries++) {
    const refusal = await postOnce(what, timeout);
    if (!refusal) return;
    const { status, retryAfter, text } = refusal;
    const wait = askedWait(retryAfter) ?? FIRST_WAIT * tries;
    const mayPass = status === 429 || status >= 500;
    if (!mayPass || tries === MOST_TRIES || wait > LONGEST_WAIT) {
      const said = excerpt(withoutUrl(text, what.url).replace(/\s+/g, " ").trim(), 200);
      throw new Error(`answered ${status}${said && `, saying "${said}"`}`);
    }
    await sleep(wait);
  }
}

async function postOnce({ url, type, body }: Post, timeout: number): Promise<Refusal | undefined> {
  const signal = AbortSignal.timeout(timeout);
  const route = await routeTo(url, signal);
  const headers = { "content-type": type, "user-agent": "supervise" };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const send = url.protocol === "https:" ? requestHttps : requestHttp;
    const request = send(url, { method: "POST", headers, signal, ...route }, resolve);
    request.on("error", (error) => {
      const cause = signal.aborted
        ? `gave no answer in ${formatDuration(timeout)}`
        : `could not be reached (${codeOf(error) || "no connection"})`;
      reject(new Error(route.agent ? `${cause} through the proxy` : cause));
    });
    // After any answer or error this changes nothing.
    request.on("close", () => reject(new Error("closed the connection with no answer")));
    request.end(body);
  });
  const status = response.statusCode ?? 0;
  if (status < 200 || status >= 300)
    return { status, retryAfter: response.headers["retry-after"], text: await startOf(response) };
  response.destroy();
  return undefined;
}

async function startOf(response: IncomingMessage): Promise<string> {
  let text = "";
  try {
    for await (const chunk of response.setEncoding("utf8")) {
      text += chunk;
      if (text.length > LONGEST_ANSWER) break;
    }
  } catch {
    // The status is worth telling even where the body breaks off.
  }
  return text;
}

/** Retry-After holds seconds or a date. */
function askedWait(header = ""): number | undefined {
  const wait = /^[\d.]+$/.test(header) ? Number(header) * SECOND : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** A server may repeat what it was asked, as in "Cannot POST /hooks/…". */
function withoutUrl(text: string, url: URL): string {
  const values = url.search.split("&").map((pair) => pair.slice(pair.indexOf("=") + 1));
  const pieces = [
    url.pathname,
    url.hostname,
    url.username,
    url.password,
    ...url.pathname.split(/[/:]/),
    ...values,
  ];
  return pieces
    .flatMap((piece) => [piece, decode(piece), encodeURIComponent(piece)])
    .filter((piece) => piece.length > 4)
    .sort((a, b) => b.length - a.length)
    .reduce((masked, piece) => masked.replaceAll(piece, MASK), text);
}
