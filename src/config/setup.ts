import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, parse, resolve } from "node:path";
import * as v from "valibot";
import { invalid, invalidField } from "../common/errors";
import { isSameFile, statIfPresent } from "../common/files";
import { closedObject, validate } from "../input/validate";
import type { LedgerFile } from "../ledger/connection";
import type { Entity } from "../model/columns";
import { ENTITIES } from "../model/columns";
import { engineOf, isUrl, withFilesLocated, withoutPassword } from "../source/address";
import type { SourceSpec } from "../source/mapping";
import { PRESETS } from "../source/presets/presets";
import { systemZone, type Zone } from "../time/zone";
import { DEFAULT_CONFIG_FILE, readConfig } from "./file";
import type { Locations } from "./locations";
import { type Config, configSchema, path, zone } from "./schema";

/** Options, variables and the config file, settled into one. Paths are absolute. */
export interface Setup {
  config: Config;
  configPath: string | undefined;
  db: string | undefined;
  ledger: string | undefined;
  zone: Zone;
}

const locationsSchema = closedObject({
  db: v.optional(path),
  ledger: v.optional(path),
  config: v.optional(path),
  timezone: v.optional(zone),
});

export function defaultConfig(): Config {
  return validate(configSchema, {});
}

/** What the options and the variables say, before any config file. */
export function givenLocations(locations: Locations): v.InferOutput<typeof locationsSchema> {
  const options = validate(locationsSchema, locations);
  const given = (key: "db" | "ledger" | "config"): string | undefined =>
    absolute(options[key] ?? variable(`SUPERVISE_${key.toUpperCase()}`, path), ".");
  return { db: given("db"), ledger: given("ledger"), config: given("config"), timezone: options.timezone };
}

export function resolveSetup(locations: Locations): Setup {
  const given = givenLocations(locations);
  const configPath =
    given.config ?? (existsSync(DEFAULT_CONFIG_FILE) ? resolve(DEFAULT_CONFIG_FILE) : undefined);
  const config = configPath ? readConfig(configPath) : defaultConfig();
  const folder = dirname(configPath ?? ".");
  const db = given.db ?? absolute(config.db, folder);
  const ledger = given.ledger ?? absolute(config.ledger, folder) ?? (db && defaultLedger(db, configPath));
  refuseSharedFile(db, ledger);
  return { config, configPath, db, ledger, zone: given.timezone ?? config.timezone ?? systemZone() };
}

export function refuseSharedFile(db: string | undefined, ledger: string | undefined): void {
  if (ledger && isUrl(ledger)) throw invalidField("ledger", "is a URL; the ledger is always a SQLite file");
  if (db && ledger && !isUrl(db) && (db === ledger || isSameFile(statIfPresent(ledger), statIfPresent(db)))) {
    throw invalid(`${ledger} is the source, which is never written; give --ledger another file`);
  }
}

export function sourceSpec({
  db,
  config,
  configPath,
}: Pick<Setup, "db" | "config" | "configPath">): SourceSpec {
  if (!db)
    throw invalid(
      "no database is named; pass --db PATH, or run `supervise init --db PATH` to write a config",
    );
  const { preset: presetName, statuses, timezone, timeout, ...own } = config.source;
  const [engine, preset] = [engineOf(db), PRESETS[presetName ?? ""]];
  const configName = configPath ?? DEFAULT_CONFIG_FILE;
  if (preset && !preset.engines.includes(engine)) {
    throw invalid(
      `${configName}: the preset ${presetName} is for ${preset.engines.join(" or ")}, and this database is ${engine}; check db`,
    );
  }
  const standard = preset?.mappings(engine);
  const perEntity = <Value>(make: (entity: Entity) => Value): Record<Entity, Value> =>
    Object.fromEntries(ENTITIES.map((entity) => [entity, make(entity)])) as Record<Entity, Value>;
  return {
    path: withoutPassword(db),
    url: isUrl(db) ? db : undefined,
    preset: presetName,
    mappings: perEntity((entity) => own[entity] ?? (standard && (standard[entity] ?? false))),
    statuses: perEntity((entity) => [preset?.statuses?.[entity] ?? {}, statuses[entity] ?? {}]),
    timezone: timezone.name,
    timeout,
    configName,
  };
}

export function ledgerFile(setup: Setup): LedgerFile {
  if (setup.ledger)
    return { path: setup.ledger, source: setup.db && !isUrl(setup.db) ? setup.db : undefined };
  if (setup.db)
    throw invalid(
      "a server has no folder for the ledger; pass --ledger PATH, or run `supervise init` to write a config",
    );
  throw invalid(
    "no ledger is named; pass --ledger PATH or --db PATH, or run in the folder of supervise.toml",
  );
}

export function variable(name: string, schema: v.GenericSchema<string>): string | undefined {
  const value = process.env[name];
  return value === undefined
    ? undefined
    : validate(closedObject({ [name]: schema }), { [name]: value })[name];
}

function absolute(file: string | undefined, folder: string): string | undefined {
  const locate = (name: string): string =>
    resolve(folder, name.startsWith("~/") ? join(homedir(), name.slice(2)) : name);
  return file && (isUrl(file) ? withFilesLocated(file, locate) : locate(file));
}

function defaultLedger(db: string, configPath: string | undefined): string | undefined {
  if (isUrl(db)) return configPath && join(dirname(configPath), "supervise.checks.db");
  const { dir, name } = parse(db);
  return join(dir, `${name}.checks.db`);
}
