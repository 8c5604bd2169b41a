import type { Data } from "../model/check";
import { columnNames, ENTITIES, type Entity } from "../model/columns";
import { COUNTS, type Count, linkOf } from "../model/rows";
import type { OwnWords } from "../model/statuses";
import { excerpt } from "../text/display";
import { likelySpelling } from "../text/spelling";
import { namedZone, type Zone } from "../time/zone";
import { type Session, SqlMistake, unreadable, type View } from "./session";

/** The entities that the user has. */
export type Views = Partial<Record<Entity, View>>;

export interface SourceSpec {
  /** A file's path, or a server's URL without its password. */
  path: string;
  /** A server's whole URL, which must never be shown. */
  url?: string;
  preset?: string;
  /** A SELECT, false for no such data, or undefined for the table of that name. */
  mappings: Record<Entity, string | false | undefined>;
  statuses: Record<Entity, OwnWords[]>;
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

export async function openViews(session: Session, spec: SourceSpec): Promise<Views> {
  const views: Views = {};
  for (const entity of ENTITIES) views[entity] = await openView(session, entity, spec);
  return views;
}

export async function openView(
  session: Session,
  entity: Entity,
  spec: SourceSpec,
): Promise<View | undefined> {
  const mapping = spec.mappings[entity];
  if (mapping === false) return undefined;
  const label = `supervise_${entity}`;
  const view = await blamingMapping(entity, spec, () =>
    mapping ? session.select(label, mapping) : session.table(label, entity, columnNames(entity)),
  );
  if (!view) {
    throw unreadable(
      `${spec.path} has no table ${entity}; run \`supervise init\` to map your tables, or set ${entity} = false under [source] in ${spec.configName}`,
    );
  }
  const lacking = columnNames(entity, ({ required }) => required).filter(
    (column) => !view.columns.has(column),
  );
  if (lacking[0] === undefined) return view;
  const likely = likelySpelling(lacking[0], [...view.columns.keys()]) ?? "…";
  const where = mapping ? "its SELECT" : `a SELECT for source.${entity} (\`supervise init\` proposes one)`;
  throw unreadable(
    `${originOf(entity, spec)} lacks the column ${lacking.join(", ")}; add \`${likely} AS ${lacking[0]}\` to ${where}`,
  );
}

/** Puts a mistake in the SQL down to the entity's mapping. */
export async function blamingMapping<Result>(
  entity: Entity,
  spec: SourceSpec,
  read: () => Promise<Result>,
): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof SqlMistake)) throw error;
    throw unreadable(
      `${originOf(entity, spec)} cannot be read: ${excerpt(error.message, 500)}; ${error.remedy ?? "mend its SELECT"}`,
    );
  }
}

function originOf(entity: Entity, { path, mappings, configName }: SourceSpec): string {
  return mappings[entity] ? `${configName}: source.${entity}` : `the table ${entity} in ${path}`;
}

/** The counts that runs claim and that there are rows to hold against. */
export function comparableCounts(available: ReadonlySet<Data>): Count[] {
  return COUNTS.filter((count) => available.has(`runs.${count}`) && available.has(linkOf(count)));
}

export function availableData(views: Views): Set<Data> {
  const available = new Set<Data>();
  for (const entity of ENTITIES) {
    if (views[entity]) available.add(entity);
    for (const column of columnNames(entity)) {
      if (views[entity]?.columns.has(column)) available.add(`${entity}.${column}` as Data);
    }
  }
  if (comparableCounts(available).length > 0) available.add("runs.counts");
  return available;
}
