import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import { listenToProgress } from "../common/progress";
import { thousands } from "../text/display";

const QUIET_SECONDS = 1;
const REDRAW_SECONDS = 0.1;
const CLEAR_LINE = "\r\x1b[K";

let drawnAt: number | undefined;

/** The work is synchronous, so it is the work's own reports that draw the line, and not a timer. */
export function showProgress(): void {
  if (!isatty(1) || !isatty(2) || process.env.TERM === "dumb") return;
  listenToProgress((activity, done) => {
    const seconds = process.uptime();
    if (seconds < QUIET_SECONDS || seconds - (drawnAt ?? 0) < REDRAW_SECONDS) return;
    drawnAt = seconds;
    writeSync(2, `${CLEAR_LINE}${Math.floor(seconds)}s ${activity}${done ? `: ${thousands(done)}` : ""}…`);
  });
}

export function clearProgress(): void {
  if (drawnAt !== undefined) writeSync(2, CLEAR_LINE);
  drawnAt = undefined;
}
