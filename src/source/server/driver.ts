import { groupBy } from "../../common/collections";
import { SECOND } from "../../time/duration";
import { EARLIEST, LATEST } from "../../time/instant";
import type { TableInfo } from "../catalogue";
import type { Engine, Origin, Raw } from "../session";

/** How a column's values can be compared. An instant carries its zone, and a wall time does not. */
export type Family = "number" | "instant" | "wall" | "uuid" | "text" | "other";

export interface Field {
  name: string;
  family: Family;
  /** The engine's number for its type. */
  type: number | undefined;
}

/** How one column is fetched: its SQL, and what must then be done to each value, if anything. */
export interface Fetch {
  sql: string;
  convert?(value: NonNullable<Raw>): Raw;
}

/** What differs between database servers. An open driver is inside one read-only transaction. */
export interface Driver {
  engine: Engine;
  /** Runs one statement. After a SqlMistake the transaction goes on; after any other error it is over. */
  query(sql: string, onRow?: (values: Raw[]) => void): Promise<Field[]>;
  close(): Promise<void>;
  /** Ends the connection at once. */
  destroy(): void;
  catalogue(): Promise<TableInfo[]>;
  originsOf(select: string): Promise<Map<string, Origin>>;
  quoteName(name: string): string;
  quoteText(text: string): string;
  /** A column as text that is equal only to the same characters. */
  exactText(column: string): string;
  /** A column as text that can be compared with words, through its index if the engine can. */
  asText(column: string, family: Family): string;
  /** SQL for a column, as a value of its family. */
  columnOf(field: Field): string;
  fetch(field: Field): Fetch;
  timeLiteral(instant: number, family: "instant" | "wall"): string;
  /** Functions and clauses that can write or take locks although the transaction is read-only. */
  forbidden: RegExp;
}

export async function rowsOf(driver: Pick<Driver, "query">, sql: string): Promise<Raw[][]> {
  const rows: Raw[][] = [];
  await driver.query(sql, (values) => rows.push(values));
  return rows;
}

/** An integer from its digits, exact at any size. */
export function readInteger(digits: string): number | bigint {
  return digits.length < 16 ? Number(digits) : BigInt(digits);
}

/** A whole number is the same id or status in a column with decimal places. */
export function withoutZeroFraction(decimal: NonNullable<Raw>): string {
  return String(decimal).replace(/\.0+$/, "");
}

/** Epoch seconds as the decoder takes them: as text where they are too far off, or are only a clock's reading. */
export function fromEpoch(seconds: NonNullable<Raw>, isWall = false): Raw {
  const time = Number(seconds) * SECOND;
  if (!isWall && time >= EARLIEST && time < LATEST) return Number(seconds);
  const text = new Date(Math.floor(Math.round(time * 1000) / 1000)).toJSON() ?? String(seconds);
  return isWall ? text.replace("Z", "") : text;
}

/** Rows of table, column, type, is primary, is indexed, and the table and column referred to. */
export function toCatalogue(rows: Raw[][], sqlOf: (name: string) => string): TableInfo[] {
  return Array.from(
    groupBy(rows, ([table]) => String(table)),
    ([name, columns]) => ({
      name,
      sql: sqlOf(name),
      columns: columns.map(([, column, type, isPrimary, isIndexed, table, key]) => ({
        name: String(column),
        sql: sqlOf(String(column)),
        type: String(type).toLowerCase(),
        isPrimary: Number(isPrimary) > 0,
        isIndexed: Number(isIndexed) > 0,
        references: table ? { table: String(table), column: String(key) } : null,
      })),
    }),
  );
}
