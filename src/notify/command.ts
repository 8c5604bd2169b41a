import { spawn } from "node:child_process";
import { codeOf } from "../common/errors";
import { Family } from "../process/family";
import { excerpt, quote } from "../text/display";
import { formatDuration } from "../time/duration";

/** Runs a program, with no shell, on the given input. Only exit status 0 is success. */
export function runCommand(
  [program = "", ...args]: string[],
  input: string,
  cwd: string,
  timeout: number,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const family: Family = new Family(({ pid }) => pid === child.pid);
    const child = spawn(program, args, { cwd, env: family.environment, stdio: ["pipe", "ignore", "pipe"] });
    let complaint = "";
    const finish = (failure?: string): void => {
      clearTimeout(timer);
      // Whatever it left running must not hold this process open through the pipes.
      child.stdin.destroy();
      child.stderr.destroy();
      if (failure) reject(new Error(`${quote(program)} ${failure}`));
      else resolve();
    };
    const timer = setTimeout(() => {
      family.signal("SIGKILL");
      finish(`did not finish in ${formatDuration(timeout)}`);
    }, timeout);
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      if (complaint.length < 1000) complaint += chunk;
    });
    child.on("error", (error) => finish(`could not be started (${codeOf(error)})`));
    child.on("exit", (status, signal) => {
      const said = complaint.trim() && `, saying "${excerpt(complaint.trim(), 160)}"`;
      finish(status === 0 ? undefined : `ended with ${signal ?? `status ${status}`}${said}`);
    });
    // A program may exit without reading; its status tells how it went.
    child.stdin.on("error", () => {}).end(input);
  });
}
