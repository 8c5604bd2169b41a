import kleur from "kleur";
import { DEFAULT_CONFIG_FILE } from "../config/file";
import type { Setup } from "../config/setup";
import type { Proposal } from "../init/propose";
import type { EntitySurvey, Survey, TimeSurvey } from "../init/survey";
import type { Report } from "../model/results";
import { oneLine, plural, thousands } from "../text/display";
import type { Zone } from "../time/zone";
import { blocks, section } from "./blocks";
import { paragraph } from "./screen";

/** What init made of a source. */
export interface Understanding {
  setup: Setup;
  survey: Survey;
  runnable: string[];
  skipped: Report["skipped"];
  /** The files that were created. */
  created: { db?: string; config?: string };
  /** What a config that was just written rests on. */
  proposal?: Proposal;
  /** Where the password belongs that was left out of the config. */
  passwordPlace?: string;
}

const COLUMNS = 80;
const MOST_STATUSES = 12;

export function initText(understanding: Understanding): string {
  const { setup, survey, runnable, skipped, created, passwordPlace } = understanding;
  const { preset } = setup.config.source;
  const indented = (line: string): string => paragraph(oneLine(line), 2, COLUMNS);
  const entities = survey.entities.map(([entity, found]) => {
    if (typeof found !== "object") return [`${kleur.bold(entity)}: ${found ? "cannot be read yet" : "none"}`];
    return [
      `${kleur.bold(entity)}: ${plural(found.rows, "row")}`,
      ...entityFacts(found, setup.zone).map(indented),
    ];
  });
  const skips = skipped.map(({ check, reason }) => indented(`${check}: ${reason}`));
  const indexes = survey.indexes.map((line) => `  ${oneLine(line)}`);
  const todo = todoList(understanding).map(
    (item) => `  - ${paragraph(oneLine(item), 4, COLUMNS).trimStart()}`,
  );
  const config = setup.configPath ?? DEFAULT_CONFIG_FILE;
  return blocks(
    [
      ...(created.db ? [`Created ${oneLine(created.db)} with the default tables.`] : []),
      `${created.config ? "Wrote" : "Read"} ${oneLine(config)}. Times below are in ${setup.zone.name}.`,
      ...(preset ? [`The tables are read with the preset ${preset}.`] : []),
      ...(passwordPlace ? [`The password was not written down. Put it in ${passwordPlace}.`] : []),
    ],
    ...entities,
    [kleur.bold("Checks that can run"), indented(runnable.join(", "))],
    section("Checks that are skipped", skips),
    section("These indexes would keep runs fast as history grows", indexes),
    section(kleur.yellow("TODO, in the config"), todo),
    ["Next: `supervise --dry-run` to try it, and `supervise schedule cron` to keep it."],
  );
}

function entityFacts({ statuses, times, unmapped }: EntitySurvey, zone: Zone): string[] {
  const status = ({ word, rows, meaning }: EntitySurvey["statuses"][number]): string =>
    `${word} ${thousands(rows)}${meaning === word ? "" : ` (${meaning ?? "unknown"})`}`;
  const time = ({ column, newest }: TimeSurvey): string =>
    `newest ${column}: ${newest === undefined ? "none" : zone.format(newest)}`;
  const more =
    statuses.length > MOST_STATUSES ? `, and ${thousands(statuses.length - MOST_STATUSES)} more` : "";
  return [
    ...(statuses.length > 0
      ? [`statuses: ${statuses.slice(0, MOST_STATUSES).map(status).join(", ")}${more}`]
      : []),
    ...times.map(time),
    ...(unmapped.length > 0 ? [`not mapped: ${unmapped.join(", ")}`] : []),
  ];
}

function todoList({ setup, survey, proposal }: Understanding): string[] {
  const todo = proposal?.guesses.flatMap(({ doubts }) => doubts) ?? [];
  if (proposal?.phases.length) {
    todo.push(`the runs keep a schedule; if the suggested phases are right, uncomment [checks.missed-run]`);
  }
  let zoneless = false;
  for (const [entity, found] of survey.entities) {
    if (typeof found === "string") todo.push(found);
    if (typeof found !== "object") continue;
    const isAsked = todo.some((item) => item.includes(`[source.statuses.${entity}]`));
    if (!isAsked && found.statuses.some(({ meaning }) => !meaning)) {
      todo.push(`${entity} have unknown statuses; say what they mean under [source.statuses.${entity}]`);
    }
    for (const { column, unreadable } of found.times.filter((time) => time.unreadable > 0)) {
      todo.push(
        `${entity}.${column} is not a readable time in ${plural(unreadable, "row")}; convert it in the SELECT`,
      );
    }
    zoneless ||= found.times.some((time) => time.zoneless);
  }
  const readAs = setup.config.source.timezone.name;
  if (zoneless)
    todo.push(
      `some times carry no zone and are read as ${readAs}; if the newest times above are hours off, set source.timezone`,
    );
  return todo;
}
