import type { Data } from "../check/check";
import { COUNTS, type Count, type Entity, linkOf } from "../check/rows";
import type { Config } from "../config/schema";
import { likelySpelling } from "../text/spelling";
import { type Connection, unreadable } from "./connection";
import { COLUMNS, ENTITIES } from "./entities";
import { createView, SqlMistake, type View } from "./view";

/** The entities that the user has. */
export type Views = Partial<Record<Entity, View>>;

export interface SourceSpec {
  path: string;
  mappings: Config["source"];
  /** The config file's name, for messages. */
  configName: string;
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
    view = createView(db, entity, mapping ?? `SELECT * FROM main.${entity}`);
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
