import { rmSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { codeOf, invalid } from "../common/errors";
import { modeLike } from "../common/file-mode";
import { fileError, statIfPresent } from "../common/files";
import { DEFAULT_CONFIG_FILE } from "../config/file";
import type { Locations } from "../config/locations";
import { defaultConfig, givenLocations, refuseSharedFile, resolveSetup, sourceSpec } from "../config/setup";
import { LINT_SERIES, SUPERVISE } from "../config/suites";
import { createSource } from "../init/default-tables";
import { configText } from "../init/template";
import { readApart } from "../reader/reader";
import type { Understanding } from "../report/init";
import { engineOf, hasPassword, isUrl, PASSWORD_PLACES, withoutPassword } from "../source/address";
import { skipReason } from "../suite/needs";
import { selectChecks } from "../suite/plan";
import { systemZone } from "../time/zone";

/** Writes a config for the database, creating that too if it is not there. It overwrites nothing. */
export async function init(locations: Locations): Promise<Understanding> {
  const {
    config = resolve(DEFAULT_CONFIG_FILE),
    timezone = systemZone(),
    ...given
  } = givenLocations(locations);
  if (statIfPresent(config)) {
    throw invalid(
      `${config} exists and was left as it is; see what it understands with \`supervise init --show\`, or give --config another path`,
    );
  }
  const folder = dirname(config);
  if (!statIfPresent(folder)) throw invalid(`the config's folder ${folder} does not exist; check --config`);
  if (!given.db)
    throw invalid("no database is named; pass --db PATH, of yours or of one to create, or a server's URL");
  const { db } = given;
  refuseSharedFile(db, given.ledger);

  const created: Understanding["created"] = {};
  try {
    if (!isUrl(db) && !statIfPresent(db)) {
      createSource(db);
      created.db = db;
    }
    const source = sourceSpec({ db, config: defaultConfig(), configPath: config });
    const proposal = await readApart({ name: "proposals", source, input: timezone.name });
    const nearby = (file: string): string =>
      relative(folder, file).startsWith("..") ? file : relative(folder, file);
    const files = {
      db: isUrl(db) ? withoutPassword(db) : nearby(db),
      ledger: given.ledger && nearby(given.ledger),
    };
    writeConfig(config, configText(files, timezone.name, proposal), isUrl(db) ? undefined : db);
    created.config = config;
    const passwordPlace = hasPassword(db) ? PASSWORD_PLACES[engineOf(db)] : undefined;
    return { ...(await inspect({ ...locations, config })), created, proposal, passwordPlace };
  } catch (error) {
    // What a failed init left behind would make the next one refuse.
    for (const file of Object.values(created)) rmSync(file);
    throw error;
  }
}

function writeConfig(path: string, text: string, db: string | undefined): void {
  try {
    writeFileSync(path, text, { flag: "wx", mode: modeLike(db, path) });
  } catch (error) {
    if (codeOf(error) !== "EEXIST" && statIfPresent(path)) rmSync(path);
    throw fileError(`write ${path}`, error);
  }
}

/** What the present config makes of its database. */
export async function inspect(locations: Locations): Promise<Understanding> {
  const setup = resolveSetup(locations);
  const survey = await readApart({ name: "survey", source: sourceSpec(setup), input: undefined });
  survey.available.add("ledger");
  const reasons = new Map<string, string | undefined>();
  for (const suite of [SUPERVISE, LINT_SERIES]) {
    const { checks } = selectChecks(suite, setup.config, undefined);
    for (const planned of checks) reasons.set(planned.check.name, skipReason(planned, survey.available));
  }
  const runnable = [...reasons].flatMap(([check, reason]) => (reason ? [] : check));
  const skipped = [...reasons].flatMap(([check, reason]) => (reason ? { check, reason } : []));
  return { setup, survey, runnable, skipped, created: {} };
}
