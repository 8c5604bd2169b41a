import type { Entity } from "../model/columns";
import { columnNames, columnsOf, ENTITIES } from "../model/columns";
import { TABLE_WORDS } from "./synonyms";
import { lookUp, type Table } from "./tables";

export interface Match {
  table: Table;
  /** SQL for each of the entity's columns that was found. */
  columns: Map<string, string>;
  joins: Set<string>;
}

/** The columns by which a table of any name is taken for an entity. */
const TELLTALES: Record<Entity, string[]> = {
  runs: ["status", "started_at", "finished_at"],
  engagements: ["platform", "kind", "created_at", "target"],
  posts: ["caption", "scheduled_at"],
};

/** The tables that may hold the entity, the likeliest first. */
export function candidates(entity: Entity, tables: Table[]): (Match & { score: number })[] {
  return tables
    .map((table) => match(entity, table, tables))
    .map((found) => ({ ...found, score: score(entity, found) }))
    .filter((found) => found.score > 0)
    .sort((a, b) => b.score - a.score);
}

function match(entity: Entity, table: Table, tables: Table[]): Match {
  const found: Match = { table, columns: new Map(), joins: new Set() };
  // A column such as channel_id leads to a table that may hold the platform, the account or the caption.
  const linkTo = ({ words }: Table): string | undefined =>
    lookUp(table, [`${words.join("")}id`, `${words.at(-1)}id`]);
  const linked = tables.filter((other) => other !== table && other.columns.has("id") && linkTo(other));
  for (const [column, { alias }] of columnsOf(entity)) {
    const words = alias.split(" ");
    const own = lookUp(table, words);
    const mayJoin = ["platform", "account"].includes(column) || (entity === "posts" && column === "caption");
    const other = !own && mayJoin ? linked.find((candidate) => lookUp(candidate, words)) : undefined;
    if (own && ![...found.columns.values()].includes(`${table.sql}.${own}`))
      found.columns.set(column, `${table.sql}.${own}`);
    if (!other) continue;
    found.columns.set(column, `${other.sql}.${lookUp(other, words)}`);
    found.joins.add(
      `LEFT JOIN ${other.sql} ON ${other.sql}.${other.columns.get("id")} = ${table.sql}.${linkTo(other)}`,
    );
  }
  return found;
}

function score(entity: Entity, { table, columns }: Match): number {
  const named = (kind: Entity): boolean =>
    TABLE_WORDS[kind].includes(table.words.findLast(isTableWord) ?? "");
  if (ENTITIES.some((other) => other !== entity && named(other))) return 0;
  const shaped = TELLTALES[entity].every((column) => columns.has(column));
  if (!shaped && !(named(entity) && columns.size >= 2)) return 0;
  const needs = columnNames(entity, ({ required }) => required).filter((column) =>
    columns.has(column),
  ).length;
  return 2 * needs + columns.size + (named(entity) ? 2 : 0);
}

function isTableWord(word: string): boolean {
  return ENTITIES.some((entity) => TABLE_WORDS[entity].includes(word));
}
