import { dirname } from "node:path";
import { messageOf } from "../common/errors";
import type { Notify } from "../config/schema";
import type { Report } from "../model/results";
import { messageLines } from "../report/lines";
import { slackText } from "../report/slack";

export type Message = Pick<Report, "suite" | "run_id" | "at" | "findings" | "resolved" | "errors">;

export interface Receiver {
  name: string;
  send(message: Message): Promise<void>;
}

export function receivers({ webhook, command, timeout }: Notify, configPath: string): Receiver[] {
  const receiver = (name: string, send: Receiver["send"]): Receiver => ({
    name,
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
  return [...(webhook ? [toWebhook(webhook)] : []), ...(command ? [toCommand(command)] : [])];
}
