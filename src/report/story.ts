import kleur from "kleur";
import type { ShownRow, Story } from "../model/results";
import { oneLine } from "../text/display";
import type { Zone } from "../time/zone";
import { blocks, section } from "./blocks";

export function storyText({ target, history, row, other, notes }: Story, zone: Zone): string {
  const width = history.reduce((widest, { check }) => Math.max(widest, check.length), 0);
  const changes = history.map(({ at, change, check, text }) => {
    const said = change === "delivered" ? `to ${text}` : text;
    return `  ${kleur.dim(zone.format(Date.parse(at)))}  ${change.padEnd(12)}  ${check.padEnd(width)}  ${oneLine(said)}`.trimEnd();
  });
  return blocks(
    section(oneLine(target), changes.length > 0 ? changes : ["  It has never had a finding."]),
    section("Its row", rowLines(row)),
    section(`The other row, ${oneLine(other?.target ?? "")}`, rowLines(other?.row ?? null)),
    notes.map(oneLine),
  );
}

function rowLines(row: ShownRow | null): string[] {
  return Object.entries(row ?? {}).map(
    ([column, value]) =>
      `  ${column.padEnd(12)}  ${value === null ? kleur.dim("null") : oneLine(String(value))}`,
  );
}
