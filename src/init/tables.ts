import { type Connection, quoteName } from "../source/sqlite/connection";
import { columnsOfTable } from "../source/sqlite/session";

export interface Table {
  /** Quoted where SQL needs that. */
  sql: string;
  /** The words of its name, in the singular: "scheduledPosts" has scheduled and post. */
  words: string[];
  /** SQL for each column, by its name in lower case without separators. */
  columns: Map<string, string>;
}

export function listTables(db: Connection): Table[] {
  const names = db
    .prepare(
      "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'view') AND name NOT GLOB 'sqlite_*' ORDER BY name",
    )
    .pluck()
    .all() as string[];
  return names.map((name) => ({
    sql: sqlName(db, name),
    words: wordsOf(name).map(singular),
    columns: new Map(
      readableColumns(db, name).map((column) => [wordsOf(column).join(""), sqlName(db, column)]),
    ),
  }));
}

/** SQL for the first of these names that the table has as a column. */
export function lookUp(table: Table, words: string[]): string | undefined {
  return table.columns.get(words.find((word) => table.columns.has(word)) ?? " ");
}

/** Quotes a name only if SQLite would not take it bare. */
export function sqlName(db: Connection, name: string): string {
  try {
    return /^[a-z_]\w*$/i.test(name) && db.prepare(`SELECT ${name} FROM (SELECT 0 AS ${name})`)
      ? name
      : quoteName(name);
  } catch {
    return quoteName(name);
  }
}

function readableColumns(db: Connection, table: string): string[] {
  try {
    return columnsOfTable(db, table);
  } catch {
    // A view that is broken for us, as by a function of the automation's own, has none.
    return [];
  }
}

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

function singular(word: string): string {
  return word.replace(/ies$/, "y").replace(/s$/, "");
}
