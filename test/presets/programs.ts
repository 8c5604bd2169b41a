import { describe } from "vitest";
import { PRESETS } from "../../src/source/presets/presets";
import { describeOn } from "../support/servers";
import { at, workspace } from "../support/workspace";

/**
 * Describes tests on each of a preset's engines. `define` is given the engine, and a function that makes a
 * workspace whose source holds some SQL's tables and is read through the preset.
 */
export function describePreset(name, define) {
  const defineOn = (server) =>
    define(server.engine, async (content, { preset = name, settings = "" } = {}) => {
      const w = workspace({ schema: null, config: null });
      const { url, sql } = await server.database(content, w);
      w.write(
        "supervise.toml",
        `db = "${url}"\ntimezone = "UTC"\n[source]\npreset = "${preset}"\n${settings}`,
      );
      return { ...w, sql };
    });
  for (const engine of PRESETS[name].engines) {
    if (engine === "sqlite") describe(engine, () => defineOn(SQLITE));
    else describeOn(engine, defineOn);
  }
}

export const SQLITE = {
  engine: "sqlite",
  database(content, w) {
    w.sql(content);
    return { url: "app.db", sql: w.sql };
  },
};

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
