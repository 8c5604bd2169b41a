import { dirname } from "node:path";
import { messageOf } from "../common/errors";
import { webhook } from "../config/schema";
import type { Setup } from "../config/setup";
import { variable } from "../config/setup";
import type { Channel } from "../lifecycle/due";
import type { Message } from "../model/results";
import { messageLines } from "../report/lines";
import { slackText } from "../report/slack";

export interface Receiver {
  channel: Channel;
  send(message: Message): Promise<void>;
}

export function receiversOf({ config, configPath = "." }: Setup): Receiver[] {
  const { command, timeout, min_severity } = config.notify;
  const url = variable("SUPERVISE_WEBHOOK", webhook) ?? config.notify.webhook;
  const receiver = (name: string, send: Receiver["send"]): Receiver => ({
    channel: {
      name,
      kinds: ["state", "event", "transient"],
      minSeverity: min_severity,
      reportsResolved: true,
    },
    send: (message) =>
      send(message).catch((error: unknown) => {
        throw new Error(
          `the notify ${name} ${messageOf(error)}; check [notify]. What is due goes out with the next run`,
        );
      }),
  });
  const toWebhook = (url: string): Receiver =>
    receiver("webhook", async (message) => {
      // Loading HTTP would cost every run that has nothing to send.
      const { postJson } = await import("./webhook");
      await postJson(url, { ...message, text: slackText(message), mrkdwn: false }, timeout);
    });
  const toCommand = (argv: string[]): Receiver =>
    receiver("command", async (message) => {
      const { runCommand } = await import("./command");
      await runCommand(argv, messageLines(message), dirname(configPath), timeout);
    });
  return [...(url ? [toWebhook(url)] : []), ...(command ? [toCommand(command)] : [])];
}
