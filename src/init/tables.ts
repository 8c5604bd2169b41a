import type { ColumnInfo, TableInfo } from "../source/catalogue";
import { FILLERS, NOT_OURS, TIME_WORDS } from "./synonyms";

export interface Table {
  name: string;
  /** Quoted where SQL needs that. */
  sql: string;
  /** The words of its name, in the singular: "scheduledPosts" has scheduled and post. */
  words: string[];
  fields: Field[];
  links: Link[];
}

/** A column of a table. Its `sql` includes the table's name. */
export interface Field extends ColumnInfo {
  table: Table;
  words: string[];
}

/** A foreign key, whether it is declared or only named like one. */
export interface Link {
  from: Field;
  to: Field;
}

export function listTables(catalogue: TableInfo[]): Table[] {
  const tables = catalogue.map(({ name, sql, columns }) => {
    const table: Table = { name, sql, words: wordsOf(name).map(singular), fields: [], links: [] };
    table.fields = columns.map((column) => ({
      ...column,
      table,
      sql: `${sql}.${column.sql}`,
      words: wordsOf(column.name),
    }));
    return table;
  });
  for (const table of tables) {
    table.links = table.fields.flatMap((from) => {
      const to = declaredKey(from, tables) ?? namedKey(from, tables);
      return to && to.table !== table ? { from, to } : [];
    });
  }
  return tables;
}

function declaredKey({ references }: Field, tables: Table[]): Field | undefined {
  const parent = tables.find(({ name }) => name.toLowerCase() === references?.table.toLowerCase());
  return parent?.fields.find(({ name }) => name.toLowerCase() === references?.column.toLowerCase());
}

/** account_id leads to accounts, or else to the shortest name such as social_accounts. */
function namedKey(from: Field, tables: Table[]): Field | undefined {
  const stem = from.words.slice(0, -1).join(" ");
  if (!stem || !["id", "uuid"].includes(from.words.at(-1) ?? "")) return undefined;
  return tables
    .filter(
      ({ words }) => ` ${words.join(" ")}`.endsWith(` ${stem}`) || (words[0] === stem && isSuffixed(words)),
    )
    .sort((a, b) => a.words.length - b.words.length)
    .map(keyOf)
    .find((key) => key && (!key.type || !from.type || isNumeric(key) === isNumeric(from)));
}

function isSuffixed(words: string[]): boolean {
  return words.length === 2 && ["entity", "table", "unified", "log", "history"].includes(words[1] ?? "");
}

export function isNumeric({ type }: Field): boolean {
  return /\b(?:(?:big|small|tiny|medium)?int(?:eger|\d)?|numeric|decimal)\b/.test(type);
}

export function keyOf(table: Table): Field | undefined {
  return table.fields.find(({ isPrimary }) => isPrimary) ?? lookUp(table, ["id", "uuid"])[0];
}

/** The columns that have one of these names, in the order of the names. */
export function lookUp({ fields }: Table, names: string[]): Field[] {
  return names.flatMap((name) => fields.filter(({ words }) => isCalled(words, name)));
}

/** our_account is called account, is_posted posted, ig_media_id *mediaid, and schedule_time schedul*. */
function isCalled(words: string[], name: string): boolean {
  const endings = words.map((_, start) => words.slice(start).join(""));
  const [first = "", whole = ""] = [words[0], endings[0]];
  if (name.endsWith("*")) return whole.startsWith(name.slice(0, -1));
  if (name.startsWith("*")) return endings.includes(name.slice(1)) && !NOT_OURS.includes(first);
  return whole === name || asStamp(words) === name || (FILLERS.includes(first) && endings[1] === name);
}

/** sent_time, date_sent and sent_at_utc are all called sentat. */
function asStamp(words: string[]): string | undefined {
  const [verb = "", ...others] = words.filter((word) => !TIME_WORDS.includes(word));
  return words.length > 1 && others.length === 0 && /ed$|^(?:sent|done)$/.test(verb)
    ? `${verb}at`
    : undefined;
}

export function isNamed({ words }: Table, list: string[]): boolean {
  return words.some((word) => list.includes(word));
}

export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

export function singular(word: string): string {
  return word.replace(/ies$/, "y").replace(/s$/, "");
}
