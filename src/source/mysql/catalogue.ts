import { groupBy } from "../../common/collections";
import type { TableInfo } from "../catalogue";
import { type Driver, rowsOf, toCatalogue } from "../server/driver";

// Three plain queries, since MariaDB joins information_schema's tables very slowly.
const COLUMNS = `SELECT table_name, column_name, CAST(column_type AS CHAR) FROM information_schema.columns
  WHERE table_schema = DATABASE() ORDER BY table_name, ordinal_position`;
const INDEXES =
  "SELECT table_name, column_name, index_name, seq_in_index FROM information_schema.statistics WHERE table_schema = DATABASE()";
const KEYS = `SELECT table_name, column_name, referenced_table_name, referenced_column_name FROM information_schema.key_column_usage
  WHERE table_schema = DATABASE() AND referenced_table_name IS NOT NULL`;

/** Each server and version reserves other words, so every name is quoted. */
export async function readCatalogue(driver: Pick<Driver, "query" | "quoteName">): Promise<TableInfo[]> {
  const indexes = groupBy(await rowsOf(driver, INDEXES), ([table]) => table);
  const keys = new Map(
    (await rowsOf(driver, KEYS)).map(([table, column, ...parent]) => [`${table} ${column}`, parent]),
  );
  const rows = (await rowsOf(driver, COLUMNS)).map(([table = null, column = null, type = null]) => {
    const its = indexes.get(table) ?? [];
    const primary = its.filter(([, , index]) => index === "PRIMARY");
    const isPrimary = primary.length === 1 && primary[0]?.[1] === column;
    const isIndexed = its.some(([, first, , place]) => first === column && Number(place) === 1);
    return [
      table,
      column,
      type,
      Number(isPrimary),
      Number(isIndexed),
      ...(keys.get(`${table} ${column}`) ?? []),
    ];
  });
  return toCatalogue(rows, driver.quoteName);
}
