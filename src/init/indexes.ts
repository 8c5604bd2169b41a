import type { Entity } from "../model/columns";
import { columnsOf } from "../model/columns";
import type { View } from "../source/session";
import type { Connection } from "../source/sqlite/connection";
import { sqlName } from "./tables";

/** The indexes that keep a scheduled run from reading all of history. */
export function usefulIndexes(entity: Entity): string[][] {
  return columnsOf(entity).flatMap(([name, { index }]) => (index ? [[name, ...index]] : []));
}

/** CREATE INDEX for each mapped plain column that no index leads with. */
export function missingIndexes(db: Connection, entity: Entity, view: View | undefined): string[] {
  return usefulIndexes(entity).flatMap((wanted) => {
    const [first, ...rest] = wanted.map((name) => view?.columns.get(name));
    if (!first?.table || !first.column) return [];
    const indexed = db
      .prepare(
        `SELECT 1 FROM pragma_index_list(?) list, pragma_index_info(list.name) info
         WHERE NOT list.partial AND info.seqno = 0 AND info.name = ?`,
      )
      .get(first.table, first.column);
    if (indexed) return [];
    const columns = [
      first.column,
      ...rest.flatMap((origin) => (origin?.table === first.table && origin.column) || []),
    ];
    const [name, table, ...list] = [`supervise_${first.table}_${first.column}`, first.table, ...columns].map(
      (word) => sqlName(db, word),
    );
    return `CREATE INDEX ${name} ON ${table} (${list.join(", ")});`;
  });
}
