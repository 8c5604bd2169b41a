import type { Entity } from "../check/rows";
import { type Connection, quoteText, unreadable } from "./connection";
import { COLUMNS, ENTITIES } from "./entities";
import {
  COLUMN_WORDS,
  IGNORED_FLAGS,
  KIND_WORDS,
  PLATFORM_OF_WORD,
  POSTED_FLAGS,
  TABLE_WORDS,
} from "./synonyms";
import { listTables, type Table } from "./tables";

export interface Proposal {
  entity: Entity;
  /** False where no table fits, and undefined where the table has the default shape. */
  select: string | false | undefined;
  /** What could not be worked out. */
  doubts: string[];
}

interface Match {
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

/** Guesses a mapping from the names of tables and columns. It reads no rows. */
export function proposeMappings(db: Connection): Proposal[] {
  const tables = listTables(db);
  if (tables.length === 0)
    throw unreadable(`${db.name} has no tables; check --db, or give a new path to create the default ones`);
  return ENTITIES.map((entity) => {
    const [best, ...others] = tables
      .map((table) => match(entity, table, tables))
      .filter((found) => score(entity, found) > 0)
      .sort((a, b) => score(entity, b) - score(entity, a));
    if (!best)
      return {
        entity,
        select: false,
        doubts: [`no table looks like ${entity}; if one holds them, write its SELECT`],
      };

    const parts =
      entity === "engagements" && kindOf(best.table)
        ? [best, ...others.filter(({ table }) => kindOf(table))]
        : [best];
    const rivals = others.filter(
      (other) => !parts.includes(other) && score(entity, other) >= score(entity, best) - 1,
    );
    const doubts = [
      ...parts.flatMap((part) => fillGaps(entity, part)),
      ...parts.flatMap(({ table }) => {
        const flag = lookUp(table, IGNORED_FLAGS);
        return flag
          ? `${table.sql} has the column ${flag}; leave such rows out with WHERE if they don't count`
          : [];
      }),
      ...rivals.map(({ table }) => `${table.sql} may hold ${entity} too; ${best.table.sql} was chosen`),
    ];
    return { entity, select: isDefaultShape(entity, parts) ? undefined : selectOf(entity, parts), doubts };
  });
}

function match(entity: Entity, table: Table, tables: Table[]): Match {
  const found: Match = { table, columns: new Map(), joins: new Set() };
  // A column such as channel_id leads to a table that may hold the platform, the account or the caption.
  const linkTo = ({ words }: Table): string | undefined =>
    lookUp(table, [`${words.join("")}id`, `${words.at(-1)}id`]);
  const linked = tables.filter((other) => other !== table && other.columns.has("id") && linkTo(other));
  for (const column of allColumns(entity)) {
    const words = COLUMN_WORDS[entity][column] ?? [];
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
  const needs = COLUMNS[entity].needs.filter((column) => columns.has(column)).length;
  return 2 * needs + columns.size + (named(entity) ? 2 : 0);
}

/** Stands in for needed columns where that is safe, and says what it assumed or still lacks. */
function fillGaps(entity: Entity, { table, columns }: Match): string[] {
  const flag = lookUp(table, POSTED_FLAGS);
  const kind = kindOf(table);
  const platform =
    table.words.map((word) => PLATFORM_OF_WORD[word]).find((name) => typeof name === "string") ?? "unknown";
  const standIns: Record<string, [sql: string, doubt?: string] | undefined> = {
    id: [`${table.sql}.rowid`, "rowid stands in, which is right only if rows are never deleted"],
    platform: [quoteText(platform), `every row is taken for '${platform}'`],
    kind: kind ? [quoteText(kind)] : undefined,
    status:
      entity === "posts" && flag
        ? [
            `CASE WHEN ${table.sql}.${flag} IN (1, '1', 'true') THEN 'published' ELSE 'scheduled' END`,
            `it is derived from ${flag}, so a failed post shows as overdue`,
          ]
        : undefined,
  };
  return COLUMNS[entity].needs.flatMap((column) => {
    if (columns.has(column)) return [];
    const [sql, doubt] = standIns[column] ?? [
      undefined,
      `add "… AS ${column}" to the SELECT, or set ${entity} = false`,
    ];
    if (sql) columns.set(column, sql);
    return doubt ? [`${table.sql} has no column for ${column}; ${doubt}`] : [];
  });
}

function selectOf(entity: Entity, parts: Match[]): string {
  const mapped = allColumns(entity).filter((column) => parts.some(({ columns }) => columns.has(column)));
  const selects = parts.map(({ table, columns, joins }) => {
    const list = mapped.map((column) => {
      const qualified = columns.get(column) ?? "NULL";
      const sql = joins.size > 0 ? qualified : qualified.replaceAll(`${table.sql}.`, "");
      // Each table counts its own ids.
      if (column === "id" && parts.length > 1) return `'${kindOf(table)}-' || ${sql} AS id`;
      return sql === column || sql.endsWith(`.${column}`) ? sql : `${sql} AS ${column}`;
    });
    return [`SELECT ${list.join(",\n       ")}`, `FROM ${table.sql}`, ...joins].join("\n");
  });
  return selects.join("\nUNION ALL\n");
}

function isDefaultShape(entity: Entity, parts: Match[]): boolean {
  return parts.every(({ columns }) => [...columns].every(([column, sql]) => sql === `${entity}.${column}`));
}

function allColumns(entity: Entity): string[] {
  return [...COLUMNS[entity].needs, ...COLUMNS[entity].mayHave];
}

function lookUp(table: Table, words: string[]): string | undefined {
  return table.columns.get(words.find((word) => table.columns.has(word)) ?? " ");
}

function kindOf(table: Table): string | undefined {
  return KIND_WORDS.find((word) => word === table.words.at(-1));
}

function isTableWord(word: string): boolean {
  return ENTITIES.some((entity) => TABLE_WORDS[entity].includes(word));
}
