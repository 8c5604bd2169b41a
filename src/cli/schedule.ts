import { resolve } from "node:path";
import type { Command } from "commander";
import { invalid, invalidField } from "../common/errors";
import { statIfPresent } from "../common/files";
import { givenLocations, resolveSetup, type Setup } from "../config/setup";
import { SUPERVISE } from "../config/suites";
import { engineOf, hasPassword, PASSWORD_PLACES, withoutPassword } from "../source/address";
import { planRun } from "../suite/plan";
import { oneLine, quote } from "../text/display";
import { suggest } from "../text/spelling";
import { WEEK } from "../time/duration";
import { machineZone, systemZone, type Zone } from "../time/zone";
import { type Call, define, flagOf } from "./command";
import { print, warn } from "./output";
import { REPORT_FORMATS, withRunOptions } from "./run";

/** They say which server is read and how safely, and a scheduler has none of them. */
const SERVER_VARIABLE = /^PG(?:HOST|PORT|USER|DATABASE|OPTIONS|PASSFILE|SSL(?:MODE|ROOTCERT|CERT|KEY))$/;

export function addSchedule(program: Command): void {
  const command = program
    .command("schedule")
    .description("print a scheduler's entry for noon and five")
    .argument("<scheduler>", "cron, systemd or launchd");
  define(withRunOptions(command), {
    example: "supervise schedule cron --only-new",
    formats: REPORT_FORMATS,
    run: schedule,
  });
}

async function schedule(call: Call): Promise<number> {
  const {
    options,
    args: [scheduler = ""],
    locations,
  } = call;
  const { SCHEDULERS } = await import("../report/schedule");
  if (!Object.hasOwn(SCHEDULERS, scheduler)) {
    throw invalid(`${quote(scheduler)} is not a scheduler; ${suggest(scheduler, Object.keys(SCHEDULERS))}`);
  }
  const fixed = ["run_id", "now"].find((option) => options[option] !== undefined);
  if (fixed)
    throw invalidField(fixed, `would be the same at noon and at five, which are two runs; leave it out`);
  if (options.adopt)
    throw invalidField("adopt", "would let every run swap the source unnoticed; run it once by hand");

  const setup = resolveSetup(locations);
  const { source, ledger, zone } = planRun(SUPERVISE, options, setup);
  if (!source.url && !statIfPresent(source.path))
    throw invalid(`there is no database at ${source.path}; check --db`);
  // Findings must not fail a unit, and it cannot accept status 1: Node gives that for a missing script too.
  if (scheduler === "systemd") options.fail_on ??= "never";
  const argv = [process.execPath, resolve(__dirname, "../bin/supervise.js"), ...argumentsOf(call, setup)];
  const unprintable = argv.find((word) => word !== oneLine(word));
  if (unprintable)
    throw invalid(`${quote(unprintable)} holds a control character, which no scheduler takes; rename it`);

  const log = ledger.path.replace(/(\.db)?$/, ".log");
  await print(SCHEDULERS[scheduler as keyof typeof SCHEDULERS]({ argv, zoneName: zone.name, log }));
  const effect =
    scheduler === "systemd"
      ? "so the timer names its zone"
      : `so ${scheduler} fires at other hours; change them to suit`;
  if (!keepSameTime(zone, systemZone())) {
    warn(
      `this machine's time zone is ${systemZone().name}, which differs from the configured ${zone.name}, ${effect}`,
    );
  } else if (!keepSameTime(zone, machineZone())) {
    warn(`this shell's TZ is not the machine's own, ${effect}`);
  }
  // A password in the config goes with the config. One on this command line, or in this shell, does not.
  if (source.url && !(hasPassword(source.url) && source.url === setup.config.db)) {
    warn(
      `the entry holds no password; if the server needs one, give it to the scheduler's user in ${PASSWORD_PLACES[engineOf(source.path)]}`,
    );
  }
  const variables = Object.keys(process.env).filter((name) => SERVER_VARIABLE.test(name));
  if (engineOf(source.path) === "postgres" && variables.length > 0)
    warn(
      `the entry lacks this shell's ${variables.join(", ")}; say the same in the URL, or set it for the scheduler`,
    );
  const secrets = setup.config.notify.to.flatMap(({ webhook_env }) => webhook_env ?? []);
  if (process.env.SUPERVISE_WEBHOOK) secrets.push("SUPERVISE_WEBHOOK");
  for (const name of secrets)
    warn(`${name} is a secret and is left out; set it for the scheduler, or in [notify]`);
  return 0;
}

/** A scheduler has neither this folder nor these variables, so all that they gave is spelled out. */
function argumentsOf({ options, locations, format }: Call, setup: Setup): string[] {
  const { db, ledger } = givenLocations(locations);
  const fromTz = process.env.TZ && !setup.config.timezone ? setup.zone.name : undefined;
  const all = {
    config: setup.configPath,
    db: db && withoutPassword(db),
    ledger,
    timezone: locations.timezone ?? fromTz,
    format: format === "text" ? undefined : format,
    ...options,
  };
  return Object.entries<unknown>(all).flatMap(([name, value]) => {
    const flag = flagOf(name);
    return value === undefined ? [] : value === true ? [flag] : [flag, String(value)];
  });
}

function keepSameTime(a: Zone, b: Zone): boolean {
  const weeks = Array.from({ length: 53 }, (_, week) => Date.now() + week * WEEK);
  return weeks.every((instant) => a.offsetAt(instant) === b.offsetAt(instant));
}
