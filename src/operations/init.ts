import { writeFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { DEFAULT_CONFIG_FILE } from "../config/file";
import type { Locations } from "../config/locations";
import { givenLocations, refuseSharedFile, resolveSetup, type Setup, sourceSpec } from "../config/setup";
import { configText } from "../config/template";
import { invalid } from "../errors";
import { fileError, statIfPresent } from "../files";
import type { Report } from "../results";
import { inSnapshot } from "../source/connection";
import { createSource } from "../source/default-tables";
import { proposeMappings } from "../source/propose";
import { type Survey, surveySource } from "../source/survey";
import { skipReason } from "../suite/needs";
import { selectChecks } from "../suite/plan";
import { LINT_SERIES, SUPERVISE } from "../suite/suites";
import { systemZone } from "../time/zone";

export interface Understanding {
  setup: Setup;
  survey: Survey;
  runnable: string[];
  skipped: Report["skipped"];
  /** The files that were created. */
  created: { db?: string; config?: string };
  doubts: string[];
}

/** Writes a config for the database, creating that too if it is not there. It overwrites nothing. */
export function init(locations: Locations): Understanding {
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
  if (!given.db) throw invalid("no database is named; pass --db PATH, of yours or of one to create");
  const { db } = given;
  refuseSharedFile(db, given.ledger);
  const isNew = !statIfPresent(db);
  if (isNew) createSource(db);

  const proposals = inSnapshot(db, proposeMappings);
  const nearby = (file: string): string =>
    relative(folder, file).startsWith("..") ? file : relative(folder, file);
  const text = configText(
    { db: nearby(db), ledger: given.ledger && nearby(given.ledger) },
    timezone.name,
    proposals,
  );
  try {
    writeFileSync(config, text, { flag: "wx" });
  } catch (error) {
    throw fileError(`write ${config}`, error);
  }
  const doubts = proposals.flatMap((proposal) => proposal.doubts);
  return { ...inspect({ ...locations, config }), created: { db: isNew ? db : undefined, config }, doubts };
}

/** What the present config makes of its database. */
export function inspect(locations: Locations): Understanding {
  const setup = resolveSetup(locations);
  const survey = surveySource(sourceSpec(setup));
  const reasons = new Map<string, string | undefined>();
  for (const suite of [SUPERVISE, LINT_SERIES]) {
    const { checks, custom } = selectChecks(suite, setup.config, undefined);
    for (const planned of checks) reasons.set(planned.check.name, skipReason(planned, survey.available));
    for (const { name } of custom) reasons.set(name, undefined);
  }
  const runnable = [...reasons].flatMap(([check, reason]) => (reason ? [] : check));
  const skipped = [...reasons].flatMap(([check, reason]) => (reason ? { check, reason } : []));
  return { setup, survey, runnable, skipped, created: {}, doubts: [] };
}
