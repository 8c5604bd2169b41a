import { codeOf } from "../common/errors";
import { columnsOf } from "../init/tables";
import type { Data } from "../model/check";
import { COUNTS, type Count, type Entity, linkOf } from "../model/rows";
import { likelySpelling } from "../text/spelling";
import { namedZone, type Zone } from "../time/zone";
import { allColumns, COLUMNS, ENTITIES } from "./entities";
import { type Connection, quoteName, quoteText, unreadable } from "./sqlite/connection";
import { createView, SqlMistake, type View } from "./view";

/** The entities that the user has. */
export type Views = Partial<Record<Entity, View>>;

export interface SourceSpec {
  path: string;
  /** A SELECT, false for no such data, or undefined for the table of that name. */
  mappings: Record<Entity, string | false | undefined>;
  /** The name of the zone of times that carry none. */
  timezone: string;
  /** How long the user's SQL may run. */
  timeout: number;
  /** The config file's name, for messages. */
  configName: string;
}

export function zoneOf({ timezone }: SourceSpec): Zone {
  return namedZone(timezone) as Zone;
}

export function openViews(db: Connection, spec: SourceSpec): Views {
  return Object.fromEntries(ENTITIES.map((entity) => [entity, openView(db, entity, spec)]));
}

export function openView(
  db: Connection,
  entity: Entity,
  { path, mappings, configName }: SourceSpec,
): View | undefined {
  const mapping = mappings[entity];
  if (mapping === false) return undefined;
  const origin = mapping ? `${configName}: source.${entity}` : `the table ${entity} in ${path}`;
  let view: View;
  try {
    view = createView(db, entity, mapping ?? defaultSelect(db, entity));
  } catch (error) {
    if (!(error instanceof SqlMistake)) throw error;
    if (mapping || !error.message.endsWith(`table: main.${entity}`)) {
      throw unreadable(`${origin} cannot be read: ${error.message}; mend its SELECT`);
    }
    throw unreadable(
      `${path} has no table ${entity}; run \`supervise init\` to map your tables, or set ${entity} = false under [source] in ${configName}`,
    );
  }
  const lacking = COLUMNS[entity].needs.filter((column) => !view.columns.has(column));
  if (lacking[0] === undefined) return view;
  const likely = likelySpelling(lacking[0], [...view.columns.keys()]) ?? "…";
  const where = mapping ? "its SELECT" : `a SELECT for source.${entity} (\`supervise init\` proposes one)`;
  throw unreadable(
    `${origin} lacks the column ${lacking.join(", ")}; add \`${likely} AS ${lacking[0]}\` to ${where}`,
  );
}

/** Names only what we use: another column may need a collation or a function that only the automation has. */
function defaultSelect(db: Connection, entity: Entity): string {
  const list = columnsOf(db, entity).map((column) => {
    const name = quoteName(column);
    if (!allColumns(entity).includes(column.toLowerCase())) return `NULL AS ${name}`;
    return lacksCollation(db, entity, name) ? `${name} COLLATE BINARY AS ${name}` : name;
  });
  return `SELECT ${list.join(", ") || "*"} FROM main.${entity}`;
}

function lacksCollation(db: Connection, table: string, column: string): boolean {
  try {
    db.prepare(`SELECT ${column} < '' FROM main.${table}`);
    return false;
  } catch (error) {
    return codeOf(error) === "SQLITE_ERROR_MISSING_COLLSEQ";
  }
}

/** False where an entity's own name is that of a view, which is the user's SQL. */
export function readsPlainTables(db: Connection): boolean {
  const names = ENTITIES.map(quoteText).join();
  return !db.prepare(`SELECT 1 FROM sqlite_schema WHERE type = 'view' AND lower(name) IN (${names})`).get();
}

/** The counts that runs claim and that there are rows to hold against. */
export function comparableCounts(available: ReadonlySet<string>): Count[] {
  return COUNTS.filter((count) => available.has(`runs.${count}`) && available.has(linkOf(count)));
}

export function availableData(views: Views): Set<Data> {
  const available = new Set<string>();
  for (const entity of ENTITIES) {
    if (views[entity]) available.add(entity);
    for (const column of views[entity]?.columns.keys() ?? []) available.add(`${entity}.${column}`);
  }
  // A published post with no time of its own went out when it was scheduled.
  if (available.has("posts.scheduled_at")) available.add("posts.published_at");
  if (comparableCounts(available).length > 0) available.add("runs.counts");
  else available.delete("runs.counts");
  return available as Set<Data>;
}
