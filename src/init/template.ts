import { oneLine } from "../text/display";
import type { Proposal } from "./propose";

/** The config that init writes. Each doubt stands as a TODO above its mapping. */
export function configText(
  files: { db: string; ledger: string | undefined },
  zoneName: string,
  proposals: Proposal[],
): string {
  const lines = [
    "# Paths are relative to this file. `supervise init --show` says what it understands.",
    `db = ${tomlString(files.db)}`,
    ...(files.ledger ? [`ledger = ${tomlString(files.ledger)}`] : []),
    `timezone = ${tomlString(zoneName)}  # defines the day`,
    "",
    "[source]",
    'timezone = "UTC"  # of stored times that carry no zone',
    ...proposals.flatMap(({ entity, select, doubts }) => [
      ...doubts.map((doubt) => `# TODO: ${oneLine(doubt)}`),
      select === undefined
        ? `# ${entity}: the table of that name is read as it is`
        : `${entity} = ${select && tomlBlock(select)}`,
    ]),
    "",
    "# [checks.missed-run]  # when each phase should start",
    '# phases = { publish = "15 11 * * *" }',
    "",
    "# [checks.daily-cap]  # the most in any 24 hours",
    '# caps = { "instagram.post" = 50 }',
  ];
  return `${lines.join("\n")}\n`;
}

function tomlString(text: string): string {
  return oneLine(JSON.stringify(text));
}

function tomlBlock(text: string): string {
  const lines = text.replaceAll("\\", "\\\\").replaceAll('""', '"\\"').split("\n");
  return `"""\n${lines.map(oneLine).join("\n")}\n"""`;
}
