import { type SourceSpec, zoneOf } from "../source/mapping";
import { PRESETS } from "../source/presets/presets";
import { type Session, unreadable } from "../source/session";
import { namedZone, type Zone } from "../time/zone";
import { type Guess, guessMappings } from "./guess";
import { suggestPhases } from "./phases";
import { recognise } from "./recognise";
import { faultOf } from "./select";

export interface Proposal {
  preset: string | undefined;
  /** None where there is a preset. */
  guesses: Guess[];
  phases: [phase: string, cron: string][];
}

/** What a new config should say of the source. The phases' times are in the named zone. */
export async function proposeMappings(
  session: Session,
  spec: SourceSpec,
  zoneName: string,
): Promise<Proposal> {
  const catalogue = await session.catalogue();
  if (catalogue.length === 0) {
    const next = spec.url ? "and the user's grants" : "or give a new path to create the default ones";
    throw unreadable(`${spec.path} has no tables; check --db, ${next}`);
  }
  const preset = await workingPreset(session, recognise(PRESETS, session.engine, catalogue));
  const guesses = preset ? [] : await guessMappings(session, catalogue);
  if (!preset && guesses.every(({ select }) => !select)) {
    const reasons = guesses.flatMap(({ doubts }) => doubts.map((doubt) => `${doubt}; `)).join("");
    throw unreadable(
      `no table in ${spec.path} could be mapped to runs, engagements or posts, so no config was written; ${reasons}check --db, or write the SELECTs as docs/source.md shows`,
    );
  }
  const runs = preset
    ? PRESETS[preset]?.mappings(session.engine).runs
    : guesses.find(({ entity }) => entity === "runs")?.select;
  const phases = runs ? await suggestPhases(session, runs, zoneOf(spec), namedZone(zoneName) as Zone) : [];
  return { preset, guesses, phases };
}

/** Another version of the program may lack a column that its preset reads. */
async function workingPreset(session: Session, name: string | undefined): Promise<string | undefined> {
  for (const select of Object.values(PRESETS[name ?? ""]?.mappings(session.engine) ?? {})) {
    if (await faultOf(session, select)) return undefined;
  }
  return name;
}
