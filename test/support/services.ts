import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

function need(condition, complaint) {
  if (!condition) throw new Error(complaint);
}

/** Each service's documented rules. Each gives the text that its reader would see, or throws a refusal. */
export const RULES = {
  slack(raw) {
    const { text } = JSON.parse(raw);
    need(text && text.length <= 4000, "no_text");
    need(!/<[!@]|@(channel|everyone|here)/.test(text), "it pings");
    return text;
  },
  discord(raw, url) {
    const { content, allowed_mentions } = JSON.parse(raw);
    need(content && content.length <= 2000, "content must be 1 to 2000 in length");
    need(allowed_mentions.parse.length === 0, "it pings");
    need(url.searchParams.get("wait") === "true", "a failure would go unseen");
    need(!/[*_`[]/.test(content.replace(/\\./g, "")), "it holds markdown");
    return content;
  },
  teams(raw) {
    const { type, attachments } = JSON.parse(raw);
    const [{ contentType, content }] = attachments;
    need(type === "message" && contentType === "application/vnd.microsoft.card.adaptive", "no card");
    need(content.type === "AdaptiveCard" && !content.msteams, "not a plain card");
    need(Buffer.byteLength(raw) <= 21_000, "too large");
    return content.body.map(({ inlines }) => inlines[0].text).join("\n");
  },
  "google-chat"(raw) {
    const { text, ...others } = JSON.parse(raw);
    need(Object.keys(others).length === 0, "Unknown name");
    need(text.length <= 4096 && !text.includes("<users/"), "too long, or it pings");
    return text;
  },
  telegram(raw) {
    const { text, chat_id, parse_mode } = JSON.parse(raw);
    need(chat_id === "-100" && text.length <= 4096, "Bad Request");
    need(!parse_mode && !/&amp;|@\w/.test(text), "it holds markup, or it pings");
    return text;
  },
  ntfy(raw) {
    need(Buffer.byteLength(raw) <= 4096 && !raw.startsWith("{"), "not a plain message");
    return raw;
  },
  json(raw) {
    const { findings, text } = JSON.parse(raw);
    need(findings.length <= 500 && Buffer.byteLength(raw) <= 500_000, "too large");
    return text;
  },
};

export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `127.0.0.1:${server.address().port}`;
}

/** A service on loopback. `answers` are given first, each as [status, headers, body], or null to obey the rules. */
export async function service(format = "json", answers = []) {
  const mock = { tries: 0, bodies: [], texts: [] };
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const [status, headers, body] = answers[mock.tries++] ?? [];
    if (status) return response.writeHead(status, headers).end(body);
    try {
      mock.texts.push(RULES[format](raw, new URL(request.url, mock.url)));
      mock.bodies.push(raw);
      response.end();
    } catch (error) {
      response.writeHead(400).end(error.message);
    }
  });
  mock.url = `http://${await listen(server)}/s3cret-path?chat_id=-100`;
  mock.to = (name, more = "") =>
    `[[notify.to]]\nname = "${name}"\nwebhook = "${mock.url}"\nformat = "${format}"\n${more}\n`;
  mock.targets = (list = "findings") =>
    mock.bodies.flatMap((raw) => JSON.parse(raw)[list].map(({ target }) => target));
  return mock;
}
