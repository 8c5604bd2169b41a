import type { TableInfo } from "../source/catalogue";
import type { Preset } from "../source/presets/preset";
import type { Engine } from "../source/session";

/** The name of the preset whose tables and columns are all there. */
export function recognise(
  presets: Record<string, Preset>,
  engine: Engine,
  catalogue: TableInfo[],
): string | undefined {
  const isThere = ([table, wanted]: [string, string[]]): boolean =>
    catalogue.some(
      ({ name, columns }) =>
        name === table && wanted.every((each) => columns.some(({ name }) => name === each)),
    );
  return Object.entries(presets).find(
    ([, { engines, tables }]) => engines.includes(engine) && Object.entries(tables).every(isThere),
  )?.[0];
}
