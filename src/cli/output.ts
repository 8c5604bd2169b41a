import { codeOf, invalid, messageOf } from "../common/errors";
import { oneLine } from "../text/display";
import { clearProgress } from "./progress";

/** Resolves once the text is written, to false if the reader has gone. */
export function print(text: string): Promise<boolean> {
  clearProgress();
  if (text === "") return Promise.resolve(true);
  return new Promise((resolve, reject) => {
    // The callback hears of the error too; without a listener it would end the process.
    process.stdout.once("error", () => {});
    process.stdout.write(text, (error) => {
      if (!error || codeOf(error) === "EPIPE") resolve(!error);
      else reject(invalid(`the output could not be written (${messageOf(error)}); check where it goes`));
    });
  });
}

/** One line on standard error. */
export function warn(message: string): void {
  clearProgress();
  if (process.stderr.listenerCount("error") === 0) process.stderr.on("error", () => {});
  process.stderr.write(`supervise: ${oneLine(message)}\n`);
}

/** The terminal's width, or undefined where the output is piped. */
export function terminalColumns(): number | undefined {
  return process.stdout.isTTY ? Math.min(process.stdout.columns || 80, 120) : undefined;
}
