import { oneLine } from "../text/display";
import type { Guess } from "./guess";
import type { Proposal } from "./propose";

/** The config that init writes. Each doubt stands as a TODO above its mapping. */
export function configText(
  files: { db: string; ledger: string | undefined },
  zoneName: string,
  { preset, guesses, phases }: Proposal,
): string {
  const lines = [
    "# Paths are relative to this file. `supervise init --show` says what it understands.",
    `db = ${tomlString(files.db)}`,
    ...(files.ledger ? [`ledger = ${tomlString(files.ledger)}`] : []),
    `timezone = ${tomlString(zoneName)}  # defines the day`,
    "",
    "[source]",
    'timezone = "UTC"  # of stored times that carry no zone',
    ...(preset ? [`preset = ${tomlString(preset)}`] : []),
    ...guesses.flatMap(mappingLines),
    ...guesses.flatMap(statusLines),
    "",
    ...phaseLines(phases),
    "",
    "# [checks.daily-cap]  # the most in any 24 hours",
    '# caps = { "instagram.post" = 50 }',
  ];
  return `${lines.join("\n")}\n`;
}

function mappingLines({ entity, select, isDefault, doubts }: Guess): string[] {
  const mapping = select ? tomlBlock(select) : "false  # if a table holds them, write its SELECT";
  return [
    ...doubts.map((doubt) => `# TODO: ${oneLine(doubt)}`),
    isDefault ? `# ${entity}: the table of that name is read as it is` : `${entity} = ${mapping}`,
  ];
}

function statusLines({ entity, statuses }: Guess): string[] {
  const lines = Object.entries(statuses).map(
    ([status, words = []]) => `${status} = [${words.map(tomlString).join(", ")}]`,
  );
  return lines.length > 0 ? ["", `[source.statuses.${entity}]`, ...lines] : [];
}

function phaseLines(phases: Proposal["phases"]): string[] {
  const list = phases.map(([phase, cron]) => `${tomlString(phase)} = ${tomlString(cron)}`).join(", ");
  return [
    `# [checks.missed-run]  # when each phase ${list ? "has started so far" : "should start"}`,
    `# phases = { ${list || 'publish = "15 11 * * *"'} }`,
  ];
}

function tomlString(text: string): string {
  return oneLine(JSON.stringify(text));
}

function tomlBlock(text: string): string {
  const lines = text.replaceAll("\\", "\\\\").replaceAll('""', '"\\"').split("\n");
  return `"""\n${lines.map(oneLine).join("\n")}\n"""`;
}
