import { at, workspace } from "../support/workspace";

/** A workspace whose source holds the SQL's tables and is read through the preset. */
export async function installed(preset, engine, sql, settings = "") {
  return workspace({ schema: sql, config: `[source]\npreset = "${preset}"\n${settings}` });
}

export const enginesOf = () => ["sqlite"];

/** An INSERT for each row. */
export function inserts(engine, table, rows) {
  const quote = (name) => (engine === "mysql" ? name : `"${name}"`);
  const literal = (value) => {
    if (typeof value !== "string") return String(value);
    return `'${(engine === "mysql" ? value.replaceAll("\\", "\\\\") : value).replaceAll("'", "''")}'`;
  };
  return rows
    .map(
      (row) =>
        `INSERT INTO ${quote(table)} (${Object.keys(row).map(quote)}) VALUES (${Object.values(row).map(literal)});`,
    )
    .join("\n");
}

/** As `at`, but in the way that the programs store a time: in UTC, with no zone. */
export const stored = (time) => at(time).slice(0, 19).replace("T", " ");

/** Each finding's text, by its check and target. */
export const textsOf = ({ findings }) =>
  Object.fromEntries(findings.map(({ check, target, text }) => [`${check} ${target}`, text]));
