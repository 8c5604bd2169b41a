import type Database from "better-sqlite3";
import { memoize } from "../common/collections";
import { progress } from "../common/progress";

const ROWS_PER_INSERT = 500;

export type Cell = string | number | null | undefined;

/** Follows IN, and takes a list as JSON, so that a set of any size is one statement. */
export function anyOf(parameter: string): string {
  return `(SELECT value FROM json_each(${parameter}))`;
}

/** A connection to a ledger, handed out only inside a transaction. */
export class Ledger {
  readonly db: Database.Database;
  readonly #statement = memoize((sql: string) => this.db.prepare(sql));

  constructor(db: Database.Database) {
    this.db = db;
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.#statement(sql).get(...parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.#statement(sql).all(...parameters) as Row[];
  }

  run(sql: string, ...parameters: unknown[]): Database.RunResult {
    return this.#statement(sql).run(...parameters);
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...parameters: unknown[]): Value {
    return this.#statement(sql)
      .pluck()
      .get(...parameters) as Value;
  }

  /** The values of one JSON expression, for each row. Parsing them costs far less than fetching columns. */
  json<Row>(expression: string, rest: string, ...parameters: unknown[]): Row[] {
    const texts = this.#statement(`SELECT ${expression} ${rest}`)
      .pluck()
      .all(...parameters) as string[];
    return texts.map((text) => JSON.parse(text));
  }

  nextId(table: string): number {
    return this.value(`SELECT coalesce(max(id), 0) + 1 FROM ${table}`);
  }

  /**
   * Inserts a row for each item, many to a statement, and returns how many went in.
   * A column that is not a function is the same in all.
   */
  insert<Item>(
    table: string,
    items: Item[],
    columns: Record<string, Cell | ((item: Item) => Cell)>,
    onConflict?: "ignore" | "replace" | { update: string },
  ): number {
    // Any error ends the whole transaction, so no statement needs a journal of its own.
    const verb = `INSERT OR ${typeof onConflict === "string" ? onConflict : "FAIL"}`;
    const upsert = typeof onConflict === "object" ? `ON CONFLICT DO UPDATE SET ${onConflict.update}` : "";
    let inserted = 0;
    for (let start = 0; start < items.length; start += ROWS_PER_INSERT) {
      progress(`recording ${table}`);
      const batch = items.slice(start, start + ROWS_PER_INSERT);
      const [shared, varying]: [Cell[], Cell[][]] = [[], []];
      // Binding is most of the cost, so a value that the whole batch shares is bound once.
      const selected = Object.values(columns).map((column) => {
        const cells = typeof column === "function" ? batch.map(column) : [column];
        if (cells.some((cell) => cell !== cells[0])) return `column${varying.push(cells)}`;
        shared.push(cells[0]);
        return "?";
      });
      const row = `(${varying.map(() => "?").join() || 0})`;
      const sql = `${verb} INTO ${table} (${Object.keys(columns)})
        SELECT ${selected} FROM (VALUES ${Array(batch.length).fill(row)}) WHERE true ${upsert}`;
      for (let index = 0; index < batch.length; index++)
        for (const cells of varying) shared.push(cells[index]);
      inserted += (batch.length === ROWS_PER_INSERT ? this.#statement(sql) : this.db.prepare(sql)).run(
        shared,
      ).changes;
    }
    return inserted;
  }
}
