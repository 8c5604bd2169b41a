import { dirname } from "node:path";
import { messageOf } from "../common/errors";
import { type Config, webhook } from "../config/schema";
import { type Setup, variable } from "../config/setup";
import type { Channel } from "../lifecycle/due";
import type { Message } from "../model/results";
import { messageLines } from "../report/lines";
import { foldName } from "../text/unicode";
import { formatFor, postOf, splitFor } from "./formats";
import type { Split } from "./parts";

type Settings = Config["notify"]["to"][number];

/** How messages get to a receiver. */
interface Transport {
  /** Without it, all goes in one message. */
  split?: Split;
  /** Why nothing can be sent, where that is known without trying. */
  defect?: string;
  send(message: Message): Promise<void>;
}

export interface Receiver extends Transport {
  /** Such as "webhook" or "receiver acme". */
  title: string;
  channels: Channel[];
  /** A run's error may name any account, so a receiver with `match` is not told. */
  hearsFailures: boolean;
}

export function receiversOf(setup: Setup): Receiver[] {
  const { command, format, to, ...notify } = setup.config.notify;
  const url = variable("SUPERVISE_WEBHOOK", webhook) ?? notify.webhook;
  const short: Settings[] = [
    ...(url ? [{ name: "webhook", webhook: url, format }] : []),
    ...(command ? [{ name: "command", command }] : []),
  ];
  return [
    ...short.map((settings) => receiverOf(settings.name, settings.name, settings, setup)),
    // The prefix keeps a receiver named "log" or "webhook" apart from the built-in channel.
    ...to.map((settings) => receiverOf(`receiver ${settings.name}`, `to:${settings.name}`, settings, setup)),
  ];
}

/** The name that the user knows a channel by. */
export function receiverNameOf(channel: string): string {
  return /^to:([^:]+)/.exec(channel)?.[1] ?? channel;
}

function receiverOf(title: string, name: string, settings: Settings, setup: Setup): Receiver {
  const { match, min_severity: minSeverity = setup.config.notify.min_severity } = settings;
  const own: Channel = {
    name,
    kinds: ["state", "event", "transient"],
    minSeverity,
    reportsResolved: true,
    match,
  };
  const outside = Array.from(
    new Set(match?.suite?.map(foldName)),
    (suite): Channel => ({ ...own, name: `${name}:outside`, kinds: ["outside"], suite }),
  );
  const { split, defect, send } = transportOf(settings, setup);
  const explain = (cause: string): string =>
    `the notify ${title} ${cause}; check [notify]. What is due goes out with the next run`;
  return {
    title,
    channels: [own, ...outside],
    hearsFailures: !match,
    split,
    defect: defect && explain(defect),
    send: (message) =>
      send(message).catch((error: unknown) => {
        throw new Error(explain(messageOf(error)), { cause: error });
      }),
  };
}

function transportOf(settings: Settings, { config, configPath = "." }: Setup): Transport {
  const { timeout } = config.notify;
  const { command, webhook_env: variableName = "" } = settings;
  if (command) {
    return {
      async send(message) {
        const { runCommand } = await import("./command");
        // Only a test has no lines, and mail or Apprise would send nothing for that.
        const lines = messageLines(message) || `${message.at} ${message.run_id} a test, with no findings\n`;
        await runCommand(command, lines, dirname(configPath), timeout);
      },
    };
  }
  if (!settings.webhook && !process.env[variableName])
    return broken(`has no URL, since ${variableName} is not set`);
  let url: URL;
  try {
    url = new URL(settings.webhook ?? variable(variableName, webhook) ?? "");
  } catch (error) {
    return broken(`has no URL, since ${messageOf(error)}`);
  }
  const format = settings.format ?? formatFor(url);
  if (format === "telegram" && !url.searchParams.get("chat_id"))
    return broken("names no chat, since its URL does not end in ?chat_id=…");
  return {
    split: splitFor(format),
    async send(message) {
      // Loading HTTP would cost every run that has nothing to send.
      const { post } = await import("./webhook");
      await post(postOf(format, url, message), timeout);
    },
  };
}

/** One receiver's defect must not stop the run, or the others would hear nothing. */
function broken(defect: string): Transport {
  return { defect, send: () => Promise.reject(new Error(defect)) };
}
