import type { Entity } from "../model/columns";
import { columnNames, ENTITIES } from "../model/columns";
import type { SourceSpec } from "../source/mapping";
import type { Session } from "../source/session";
import { unreadable } from "../source/session";
import { quoteText } from "../source/sqlite/connection";
import { candidates, type Match } from "./match";
import { IGNORED_FLAGS, KIND_WORDS, PLATFORM_OF_WORD, POSTED_FLAGS } from "./synonyms";
import { listTables, lookUp, type Table } from "./tables";

export interface Proposal {
  entity: Entity;
  /** False where no table fits, and undefined where the table has the default shape. */
  select: string | false | undefined;
  /** What could not be worked out. */
  doubts: string[];
}

/** Guesses a mapping from the names of tables and columns. It reads no rows. */
export async function proposeMappings(session: Session, { path }: SourceSpec): Promise<Proposal[]> {
  const tables = listTables(await session.catalogue());
  if (tables.length > 0) return ENTITIES.map((entity) => propose(entity, tables));
  throw unreadable(`${path} has no tables; check --db, or give a new path to create the default ones`);
}

function propose(entity: Entity, tables: Table[]): Proposal {
  const [best, ...others] = candidates(entity, tables);
  if (!best) {
    return {
      entity,
      select: false,
      doubts: [`no table looks like ${entity}; if one holds them, write its SELECT`],
    };
  }
  const hasTablePerKind = entity === "engagements" && kindOf(best.table);
  const parts = [best, ...others.filter(({ table }) => hasTablePerKind && kindOf(table))];
  const rivals = others.filter((other) => !parts.includes(other) && other.score >= best.score - 1);
  const doubts = [
    ...parts.flatMap((part) => [...fillGaps(entity, part), ...ignoredRows(part.table)]),
    ...rivals.map(({ table }) => `${table.sql} may hold ${entity} too; ${best.table.sql} was chosen`),
  ];
  return { entity, select: isDefaultShape(entity, parts) ? undefined : selectOf(entity, parts), doubts };
}

function ignoredRows(table: Table): string[] {
  const flag = lookUp(table, IGNORED_FLAGS);
  return flag ? [`${table.sql} has the column ${flag}; use WHERE if such rows don't count`] : [];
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
  return columnNames(entity, ({ required }) => required).flatMap((column) => {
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
  const mapped = columnNames(entity).filter((column) => parts.some(({ columns }) => columns.has(column)));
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

function kindOf(table: Table): string | undefined {
  return KIND_WORDS.find((word) => word === table.words.at(-1));
}
