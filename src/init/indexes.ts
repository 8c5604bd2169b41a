import type { Entity } from "../model/rows";
import type { Connection } from "../source/sqlite/connection";
import type { View } from "../source/view";
import { sqlName } from "./tables";

/** The indexes that keep a scheduled run from reading all of history. */
const USEFUL_INDEXES: Record<Entity, string[][]> = {
  runs: [["started_at"], ["finished_at"], ["status"]],
  engagements: [["created_at"], ["run_id", "kind"]],
  posts: [["status"], ["scheduled_at"], ["published_at"], ["run_id", "status"]],
};

/** CREATE INDEX for each mapped plain column that no index leads with. */
export function missingIndexes(db: Connection, entity: Entity, view: View | undefined): string[] {
  return USEFUL_INDEXES[entity].flatMap((wanted) => {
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
