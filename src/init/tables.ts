import type { TableInfo } from "../source/catalogue";

export interface Table {
  /** Quoted where SQL needs that. */
  sql: string;
  /** The words of its name, in the singular: "scheduledPosts" has scheduled and post. */
  words: string[];
  /** SQL for each column, by its name in lower case without separators. */
  columns: Map<string, string>;
}

export function listTables(catalogue: TableInfo[]): Table[] {
  return catalogue.map(({ name, sql, columns }) => ({
    sql,
    words: wordsOf(name).map(singular),
    columns: new Map(columns.map((column) => [wordsOf(column.name).join(""), column.sql])),
  }));
}

/** SQL for the first of these names that the table has as a column. */
export function lookUp(table: Table, words: string[]): string | undefined {
  return table.columns.get(words.find((word) => table.columns.has(word)) ?? " ");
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
