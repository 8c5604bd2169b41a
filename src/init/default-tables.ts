import { closeSync, openSync, rmSync } from "node:fs";
import { fileError } from "../common/files";
import { openDatabase } from "../common/sqlite";
import type { Column } from "../model/columns";
import { columnsOf, ENTITIES } from "../model/columns";
import { usefulIndexes } from "./indexes";

const SQL_TYPES: Partial<Record<Column["type"], string>> = {
  id: "INTEGER PRIMARY KEY AUTOINCREMENT",
  link: "INTEGER",
  count: "INTEGER",
};

export function defaultTables(): string {
  return ENTITIES.flatMap((entity) => {
    const columns = columnsOf(entity).map(
      ([name, { type, required }]) => `  ${name} ${SQL_TYPES[type] ?? (required ? "TEXT NOT NULL" : "TEXT")}`,
    );
    const indexes = usefulIndexes(entity).map(
      (names) => `CREATE INDEX ${entity}_${names[0]} ON ${entity} (${names.join(", ")});`,
    );
    return [`CREATE TABLE ${entity} (\n${columns.join(",\n")}\n);`, ...indexes];
  }).join("\n");
}

/** The only write to a source, and only to a file that this call creates. */
export function createSource(path: string): void {
  try {
    closeSync(openSync(path, "wx"));
  } catch (error) {
    throw fileError(`create ${path}`, error);
  }
  try {
    openDatabase(path).exec(`BEGIN; ${defaultTables()} COMMIT`).close();
  } catch (error) {
    rmSync(path);
    throw error;
  }
}
