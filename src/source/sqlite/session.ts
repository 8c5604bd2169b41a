import { codeOf, messageOf } from "../../common/errors";
import { iso } from "../../time/day";
import type { TableInfo } from "../catalogue";
import type { Origin } from "../session";
import { type Raw, type Scan, SEPARATOR, type Session, SqlMistake, type View } from "../session";
import { readCatalogue } from "./catalogue";
import { type Connection, quoteName, quoteText } from "./connection";
import { conditionsOf } from "./filters";

const WRITES =
  /more than one statement|near "(?:insert|update|delete|replace|drop|create|alter|attach|pragma|vacuum)"/i;

export class SqliteSession implements Session {
  readonly engine = "sqlite";
  readonly db: Connection;
  #scans = 0;

  constructor(db: Connection) {
    this.db = db;
  }

  /**
   * Makes the SELECT a temporary view. A view can be nothing but a SELECT, takes comments and a closing
   * semicolon, and is merged into our queries, so that the user's indexes serve them.
   */
  async select(label: string, select: string): Promise<View> {
    const sql = `temp.${quoteName(label)}`;
    return blamingSql(() => {
      this.db.exec(`DROP VIEW IF EXISTS ${sql}`).prepare(`CREATE VIEW ${sql} AS ${select}`).run();
      const columns = this.db.prepare(`SELECT * FROM ${sql}`).columns();
      return { sql, columns: new Set(columns.map(({ name }) => name.toLowerCase())) };
    });
  }

  /** Another column may need a collation or a function that only the automation has, so it reads as NULL. */
  async table(label: string, name: string, used: string[]): Promise<View | undefined> {
    const list = blamingSql(() => columnsOfTable(this.db, name)).map((column) => {
      const sql = quoteName(column);
      if (!used.includes(column.toLowerCase())) return `NULL AS ${sql}`;
      return this.#lacksCollation(name, sql) ? `${sql} COLLATE BINARY AS ${sql}` : sql;
    });
    return list.length > 0 ? this.select(label, `SELECT ${list.join(", ")} FROM main.${name}`) : undefined;
  }

  /** As a SQL function, `visit` costs far less than iterate() and, unlike whole columns, holds one row only. */
  async scan({ view, columns, filters, counted }: Scan, visit: (...values: Raw[]) => void): Promise<void> {
    const name = `supervise_visit_${this.#scans++}`;
    const values = columns.map((column) => expressionOf(view, column));
    this.db.function(name, { varargs: true, safeIntegers: true, directOnly: true }, visit as () => void);
    blamingSql(() => {
      for (const condition of filters ? conditionsOf(this.db, view, filters) : ["1"]) {
        const from = `${view.sql} WHERE ${condition}`;
        const query = counted
          ? `SELECT count(${name}(${values}, total)) FROM (SELECT ${values}, count(*) AS total FROM ${from} GROUP BY ${values})`
          : `SELECT count(${name}(${values})) FROM ${from}`;
        this.db.prepare(query).get();
      }
    });
  }

  async count(view: View, atMost?: number): Promise<number> {
    const rows = atMost === undefined ? view.sql : `(SELECT 1 FROM ${view.sql} LIMIT ${atMost})`;
    return blamingSql(() => this.db.prepare(`SELECT count(*) FROM ${rows}`).pluck().get() as number);
  }

  async catalogue(): Promise<TableInfo[]> {
    return readCatalogue(this.db);
  }

  async originsOf(view: View): Promise<Map<string, Origin>> {
    const columns = this.db.prepare(`SELECT * FROM ${view.sql}`).columns();
    return new Map(
      columns.flatMap(({ name, table, column }) =>
        table && column ? [[name.toLowerCase(), { table, column }]] : [],
      ),
    );
  }

  timeLiteral(instant: number): string {
    return quoteText(iso(instant));
  }

  /** True if any of these names is that of a view, which is the user's SQL. */
  hasView(names: string[]): boolean {
    const query = `SELECT 1 FROM sqlite_schema WHERE type = 'view' AND lower(name) IN (${names.map(quoteText)})`;
    return this.db.prepare(query).get() !== undefined;
  }

  #lacksCollation(table: string, column: string): boolean {
    try {
      this.db.prepare(`SELECT ${column} < '' FROM main.${table}`);
      return false;
    } catch (error) {
      return codeOf(error) === "SQLITE_ERROR_MISSING_COLLSEQ";
    }
  }
}

export function columnsOfTable(db: Connection, table: string): string[] {
  return db.prepare("SELECT name FROM pragma_table_xinfo(?, 'main')").pluck().all(table) as string[];
}

function expressionOf(view: View, column: Scan["columns"][number]): string {
  if (!Array.isArray(column)) return column !== null && view.columns.has(column) ? column : "NULL";
  const mapped = column.slice(0, column.findLastIndex((part) => view.columns.has(part)) + 1);
  return `concat_ws('${SEPARATOR}', ${mapped.map((part) => `ifnull(${expressionOf(view, part)}, '')`)})`;
}

function blamingSql<Result>(query: () => Result): Result {
  try {
    return query();
  } catch (error) {
    if (WRITES.test(messageOf(error)))
      throw new SqlMistake("it must be one SELECT, as the source is read-only");
    throw /^SQLITE_(?:ERROR|TOOBIG|MISMATCH)/.test(codeOf(error)) ? new SqlMistake(messageOf(error)) : error;
  }
}
