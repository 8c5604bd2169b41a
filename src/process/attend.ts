import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { isatty } from "node:tty";
import { Family } from "./family";
import { dismiss, startGuard, startWitness } from "./helpers";
import { type Ending, launch } from "./launch";
import { processTable } from "./table";

const STOP_SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
const USER_SIGNALS: NodeJS.Signals[] = ["SIGUSR1", "SIGUSR2"];
/** In milliseconds. Time for the witness to die, and for a signal sent to us and to our group to count as one. */
const MOMENT = 100;

/**
 * Runs a command, and passes each of our signals on to all that it started, once.
 * After a stop, it resolves only when they have all ended.
 */
export async function attend(argv: string[]): Promise<Ending> {
  // Node undoes nohup as it starts, so all that is left to go by is that nohup leaves no stream on a terminal.
  const hasTerminal = [0, 1, 2].some(isatty);
  const family: Family = new Family(
    ({ pid, parent }) => parent === process.pid && pid !== guard.pid && pid !== witness.pid,
  );
  const guard = startGuard(family.mark);
  let witness = startWitness(!hasTerminal);
  let [isRunning, toldToStop] = [true, false];
  const relays = new Map<NodeJS.Signals, Promise<void>>();

  const relay = async (signal: NodeJS.Signals): Promise<void> => {
    const present = witness;
    const hadBegun = family.members().length > 0;
    do await sleep(MOMENT);
    while (isRunning && family.members().length === 0);
    const wasWitnessed = hadBegun && present.exitCode === 128 + constants.signals[signal];
    const ourGroup = processTable().find(({ pid }) => pid === process.pid)?.group;
    family.signal(signal, ({ group }) => wasWitnessed && (!hasTerminal || group === ourGroup));
    if (witness.exitCode ?? witness.signalCode) witness = startWitness(!hasTerminal);
    relays.delete(signal);
  };
  // The handlers stay after it ends, so that a second signal cannot keep its outcome from being recorded.
  for (const signal of [...STOP_SIGNALS, ...USER_SIGNALS]) {
    process.on(signal, () => {
      if ((signal === "SIGHUP" && !hasTerminal) || relays.has(signal) || guard.stdin?.writableEnded) return;
      toldToStop ||= STOP_SIGNALS.includes(signal);
      relays.set(signal, relay(signal));
    });
  }

  // On a terminal it stays in our process group, where it can prompt, and Ctrl-Z reaches it.
  const ending = await launch(argv, { env: family.environment, detached: !hasTerminal });
  isRunning = false;
  const wasKilled = "signalled" in ending && ending.signalled;
  // A wrapper that was killed leaves its work running. Our own copy of that signal may be on its way.
  if (wasKilled) await sleep(MOMENT);
  if (wasKilled && !toldToStop) family.signal("SIGTERM");
  while (relays.size > 0 || ((wasKilled || toldToStop) && family.members().length > 0)) await sleep(MOMENT);
  dismiss(guard);
  dismiss(witness);
  return "failure" in ending ? ending : { ...ending, signalled: wasKilled || toldToStop };
}
