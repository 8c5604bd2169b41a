import type { Command } from "commander";
import { invalid, messageOf, SuperviseError } from "../common/errors";
import { ledgerFile, resolveSetup } from "../config/setup";
import { parseJson } from "../input/json";
import type { EffectOutcome } from "../model/results";
import type { Ending } from "../process/launch";
import { quote } from "../text/display";
import { HOUR } from "../time/duration";
import { type Call, define, toNumber } from "./command";
import { warn } from "./output";

/** 75 is EX_TEMPFAIL: try again later. */
const STATUS_OF_REFUSAL = { duplicate: 0, in_flight: 75, indeterminate: 2, idempotency_key_reuse: 2 };

export function addOnce(program: Command): void {
  const command = program
    .command("once")
    .description("run a command once per key")
    .usage("[options] <key> -- <command...>")
    .argument("<key>", "names the thing that should happen once")
    .argument("[command...]", "run with no shell")
    .option("--scope <scope>", "keep keys apart, as by account")
    .option("--payload <json>", "what the work is; the key is refused with any other")
    .option("--lease <duration>", "how long a silent holder keeps the key; 10m by default")
    .option("--retry-on <codes>", "exit statuses that mean it had no effect, like 7,75", readStatuses)
    .option("--settle <done|failed>", "say what became of a key of unknown outcome");
  define(command, {
    example: "supervise once publish:post/12 --scope acme --retry-on 7 -- ./publish.sh 12",
    formats: ["text"],
    async run(call) {
      const {
        options: { scope, settle },
        args: [key = "", ...argv],
      } = call;
      if ((settle === undefined) === (argv.length === 0))
        throw invalid("give either -- COMMAND or --settle done|failed");
      // Without the "--", the command's own options could be taken for ours.
      if (argv.length > 0 && process.argv.at(-argv.length - 1) !== "--") {
        throw invalid("the command must follow the key and --, as in: supervise once KEY -- COMMAND");
      }
      if (settle === undefined) return runOnce(key, argv, call);
      const { settleEffect } = await import("../operations/effects");
      warn(`${quote(key)} is settled as ${settleEffect({ key, scope, settle }, call.locations).outcome}`);
      return 0;
    },
  });
}

async function runOnce(key: string, argv: string[], { options, locations: given }: Call): Promise<number> {
  const { scope, lease, retry_on: retryOn = [] } = options;
  const { beginEffect, finishEffect, renewEffect } = await import("../operations/effects");
  const { attend } = await import("../process/attend");
  const locations = { ...given, ledger: ledgerFile(resolveSetup(given)).path };
  const payload = options.payload === undefined ? undefined : parseJson(options.payload, "--payload");
  const answer = beginEffect({ key, scope, payload, lease }, locations);
  if (answer.note) warn(answer.note);
  if (answer.decision !== "execute") {
    warn(`${answer.decision}: ${answer.message}`);
    return STATUS_OF_REFUSAL[answer.decision];
  }

  const holder = { key, scope, token: answer.token };
  const renew = (): void => {
    try {
      renewEffect({ ...holder, lease }, locations);
    } catch (error) {
      // The command goes on: a late holder may still report.
      warn(`the lease was not renewed: ${messageOf(error)}`);
    }
  };
  const renewal = setInterval(renew, Math.min((Date.parse(answer.lease_until) - Date.now()) / 3, HOUR));
  const ending = await attend(argv);
  clearInterval(renewal);

  const outcome = outcomeOf(ending, retryOn);
  try {
    finishEffect({ ...holder, outcome }, locations);
  } catch (error) {
    const what = "failure" in ending ? "did not start" : `ran and ended with status ${ending.status}`;
    throw new SuperviseError(
      "ledger_unavailable",
      `the command ${what}, but that was not recorded, so the key may need --settle: ${messageOf(error)}`,
    );
  }
  if ("failure" in ending)
    throw invalid(
      `${quote(argv[0] ?? "")} could not be started (${ending.failure}); check its path. The key is free`,
    );
  if (outcome === "unknown")
    warn(`the outcome of ${quote(key)} is unknown; look, then settle it with --settle done|failed`);
  return ending.status;
}

function outcomeOf(ending: Ending, retryOn: number[]): EffectOutcome {
  if ("failure" in ending) return "failed";
  // A command that tidies up on a signal may exit 0 with its work half done.
  if (ending.signalled) return "unknown";
  if (ending.status === 0) return "done";
  return retryOn.includes(ending.status) ? "failed" : "unknown";
}

function readStatuses(list: string, earlier: number[] = []): number[] {
  const statuses = list.split(",").map(toNumber);
  if (statuses.every((status) => status >= 1 && status <= 255)) return [...earlier, ...statuses];
  throw invalid(`--retry-on cannot be ${quote(list)}; list exit statuses from 1 to 255, like 7,75`);
}
