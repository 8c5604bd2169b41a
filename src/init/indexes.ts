import { columnsOf, type Entity } from "../model/columns";
import type { TableInfo } from "../source/catalogue";
import type { Session, View } from "../source/session";

/** The indexes that keep a scheduled run from reading all of history. */
export function usefulIndexes(entity: Entity): string[][] {
  return columnsOf(entity).flatMap(([name, { index }]) => (index ? [[name, ...index]] : []));
}

/** CREATE INDEX for each mapped plain column that no index leads with. */
export async function missingIndexes(
  session: Session,
  tables: TableInfo[],
  entity: Entity,
  view: View,
): Promise<string[]> {
  const origins = await session.originsOf(view);
  // To find the unfinished rows by a status that is worked out, a run reads them all anyway.
  const readsAll = entity !== "engagements" && !origins.has("status");
  const useful = usefulIndexes(entity).filter(([first]) => !readsAll || first === "run_id");
  return useful.flatMap((wanted) => {
    const table = tables.find(({ name }) => name === origins.get(wanted[0] ?? "")?.table);
    const columns = wanted
      .map((name) => origins.get(name))
      .flatMap(
        (origin) =>
          table?.columns.find(({ name }) => origin?.table === table.name && name === origin.column) ?? [],
      );
    if (!table || !columns[0] || columns[0].isIndexed) return [];
    const name = `supervise_${table.name}_${columns[0].name}`.replace(/\W+/g, "_").toLowerCase().slice(0, 63);
    // MySQL indexes only the start of a long text, and PostgreSQL would block writers while it builds.
    const list = columns.map(({ sql, type }) =>
      session.engine === "mysql" && /text$/.test(type) ? `${sql}(40)` : sql,
    );
    return `CREATE INDEX ${session.engine === "postgres" ? "CONCURRENTLY " : ""}${name} ON ${table.sql} (${list.join(", ")});`;
  });
}
