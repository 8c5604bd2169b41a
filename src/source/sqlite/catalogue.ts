import type { ColumnInfo, TableInfo } from "../catalogue";
import { type Connection, quoteName } from "./connection";

const TABLES = `SELECT name FROM pragma_table_list
  WHERE schema = 'main' AND type IN ('table', 'view', 'virtual') AND name NOT GLOB 'sqlite_*' ORDER BY name`;

const COLUMNS = `SELECT c.name, lower(c.type) AS type,
    c.pk = 1 AND (SELECT max(pk) FROM pragma_table_xinfo(@table)) = 1 AS isPrimary,
    EXISTS (SELECT 1 FROM pragma_index_list(@table) list, pragma_index_info(list.name) info
      WHERE NOT list.partial AND info.seqno = 0 AND info.name = c.name) AS isIndexed,
    fk."table" AS parent, coalesce(fk."to", (SELECT name FROM pragma_table_info(fk."table") WHERE pk = 1)) AS key
  FROM pragma_table_xinfo(@table) c LEFT JOIN pragma_foreign_key_list(@table) fk ON fk."from" = c.name COLLATE NOCASE
  WHERE c.hidden <> 1 GROUP BY c.cid`;

interface Found {
  name: string;
  type: string;
  isPrimary: number;
  isIndexed: number;
  parent: string | null;
  key: string | null;
}

export function readCatalogue(db: Connection): TableInfo[] {
  const names = db.prepare(TABLES).pluck().all() as string[];
  return names.map((name) => ({ name, sql: sqlName(db, name), columns: readColumns(db, name) }));
}

function readColumns(db: Connection, table: string): ColumnInfo[] {
  try {
    return (db.prepare(COLUMNS).all({ table }) as Found[]).map(
      ({ name, type, isPrimary, isIndexed, parent, key }) => ({
        name,
        sql: sqlName(db, name),
        type,
        isPrimary: Boolean(isPrimary),
        isIndexed: Boolean(isIndexed || isPrimary),
        references: parent && key ? { table: parent, column: key } : null,
      }),
    );
  } catch {
    // A view or virtual table that needs a function or module of the automation's own has none for us.
    return [];
  }
}

/** Quotes a name only if SQLite would not take it bare. */
function sqlName(db: Connection, name: string): string {
  try {
    return /^[a-z_]\w*$/i.test(name) && db.prepare(`SELECT ${name} FROM (SELECT 0 AS ${name})`)
      ? name
      : quoteName(name);
  } catch {
    return quoteName(name);
  }
}
