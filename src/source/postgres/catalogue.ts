import type { TableInfo } from "../catalogue";
import { type Driver, rowsOf, toCatalogue } from "../server/driver";

/** The tables that a bare name reaches. */
const COLUMNS = `SELECT c.relname, a.attname, format_type(a.atttypid, a.atttypmod),
    (SELECT count(*) FROM pg_index i WHERE i.indrelid = c.oid AND i.indisprimary AND i.indnatts = 1 AND i.indkey[0] = a.attnum),
    (SELECT count(*) FROM pg_index i WHERE i.indrelid = c.oid AND i.indpred IS NULL AND i.indkey[0] = a.attnum),
    fk.parent, fk.key
  FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
    LEFT JOIN LATERAL (
      SELECT p.relname AS parent, k.attname AS key
      FROM pg_constraint f JOIN pg_class p ON p.oid = f.confrelid JOIN pg_attribute k ON k.attrelid = p.oid AND k.attnum = f.confkey[1]
      WHERE f.conrelid = c.oid AND f.contype = 'f' AND f.conkey = ARRAY[a.attnum] LIMIT 1) fk ON true
  WHERE c.relkind IN ('r', 'p', 'v', 'm') AND NOT c.relispartition AND pg_table_is_visible(c.oid)
    AND c.relnamespace NOT IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
  ORDER BY c.relname, a.attnum`;

export async function readCatalogue(driver: Pick<Driver, "query" | "quoteName">): Promise<TableInfo[]> {
  const reserved = new Set(
    (await rowsOf(driver, "SELECT word FROM pg_get_keywords() WHERE catcode <> 'U'")).flat(),
  );
  const sqlOf = (name: string): string =>
    /^[a-z_][a-z\d_]*$/.test(name) && !reserved.has(name) ? name : driver.quoteName(name);
  return toCatalogue(await rowsOf(driver, COLUMNS), sqlOf);
}
