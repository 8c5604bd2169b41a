import { FORMAT_NAMES, type FormatName } from "../model/receiver";
import type { Message, ReportedFinding } from "../model/results";
import { chatLines, type Medium } from "../report/chat";
import { chatParts, JSON_BYTES, jsonBytes, jsonParts, type Split } from "./parts";

interface Format extends Medium {
  /** The hosts for which it is the default. */
  hosts?: RegExp;
  /** Added to the URL. */
  query?: Record<string, string>;
  /** For a format that holds more than its lines. */
  split?: Split;
  /** A string is sent as plain text, and anything else as JSON. */
  body(lines: string[], message: Message, url: URL): string | object;
}

const characters = (line: string): number => line.length;
const asItIs = (line: string): string => line;

/** Mattermost and Telegram ping for a bare "@name". A zero-width space makes it mere text. */
const withoutMentions = (line: string): string => line.replaceAll("@", "@\u200b");

/** Slack reads these three as markup, by which a quoted "<!channel>" would ping everyone. */
const slackText: Medium = {
  limit: 4000,
  sizeOf: characters,
  escape: (line) =>
    withoutMentions(line).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
};

/** Unlike a TextBlock, it is not read as markdown. */
const richText = (text: string): object => ({ type: "RichTextBlock", inlines: [{ type: "TextRun", text }] });

const FORMATS: Record<FormatName, Format> = {
  slack: {
    ...slackText,
    hosts: /^hooks\.slack(-gov)?\.com$/,
    body: (lines) => ({ text: lines.join("\n"), mrkdwn: false }),
  },
  discord: {
    hosts: /(^|\.)discord(app)?\.com$/,
    limit: 2000,
    sizeOf: characters,
    escape: (line) => line.replace(/[\\*_~`|<>[\]#]/g, "\\$&"),
    // Without it, Discord answers 204 even where it drops the message.
    query: { wait: "true" },
    body: (lines) => ({ content: lines.join("\n"), allowed_mentions: { parse: [] } }),
  },
  teams: {
    hosts: /\.(logic\.azure\.com|api\.powerplatform\.com|webhook\.office\.com)$/,
    // Teams allows 28 KB, but counts what it adds itself.
    limit: 20_000,
    sizeOf: (line) => jsonBytes(richText(line)),
    escape: asItIs,
    body: (lines) => ({
      type: "message",
      attachments: [
        {
          contentType: "application/vnd.microsoft.card.adaptive",
          content: { type: "AdaptiveCard", version: "1.2", body: lines.map(richText) },
        },
      ],
    }),
  },
  "google-chat": {
    hosts: /^chat\.googleapis\.com$/,
    limit: 4000,
    sizeOf: characters,
    // "<users/all>" pings, and there is no escape for it.
    escape: (line) => line.replaceAll("<", "‹").replaceAll(">", "›"),
    body: (lines) => ({ text: lines.join("\n") }),
  },
  telegram: {
    hosts: /^api\.telegram\.org$/,
    limit: 4096,
    sizeOf: characters,
    escape: withoutMentions,
    body: (lines, _, url) => ({ chat_id: url.searchParams.get("chat_id"), text: lines.join("\n") }),
  },
  ntfy: {
    hosts: /^ntfy\.sh$/,
    limit: 4096,
    sizeOf: (line) => Buffer.byteLength(line),
    escape: asItIs,
    body: (lines) => lines.join("\n"),
  },
  json: {
    ...slackText,
    split: jsonParts,
    body: (lines, message) => ({
      ...message,
      findings: message.findings.map(withinCapacity),
      text: lines.join("\n"),
      mrkdwn: false,
    }),
  },
};

export function formatFor({ hostname, pathname }: URL): FormatName {
  const name = FORMAT_NAMES.find((name) => FORMATS[name].hosts?.test(hostname)) ?? "json";
  // Discord takes Slack's shape, and no other, at a URL that ends so.
  return name === "discord" && pathname.endsWith("/slack") ? "slack" : name;
}

export function splitFor(name: FormatName): Split {
  const format = FORMATS[name];
  return format.split ?? ((news) => chatParts(news, format));
}

export interface Post {
  url: URL;
  type: string;
  body: string;
}

export function postOf(name: FormatName, address: URL, message: Message): Post {
  const format = FORMATS[name];
  const url = new URL(address);
  for (const [key, value] of Object.entries(format.query ?? {})) url.searchParams.set(key, value);
  const body = format.body(chatLines(message, format), message, url);
  return typeof body === "string"
    ? { url, type: "text/plain; charset=utf-8", body }
    : { url, type: "application/json", body: JSON.stringify(body) };
}

/** One finding that no POST can hold would keep back all that come after it. */
function withinCapacity(finding: ReportedFinding): ReportedFinding {
  return jsonBytes(finding) <= JSON_BYTES ? finding : { ...finding, detail: { cut: true } };
}
