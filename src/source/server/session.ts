import type { TableInfo } from "../catalogue";
import {
  type Engine,
  type Filter,
  type Origin,
  type Raw,
  type Scan,
  SEPARATOR,
  type Session,
  type View,
} from "../session";
import { type Driver, type Fetch, type Field, rowsOf } from "./driver";
import { NoSuchCharacter, NoSuchTable, NotGranted } from "./failures";
import { conditionOf, type Typed } from "./filters";
import { completeSelect } from "./statement";

interface ServerView extends View {
  select: string;
  fields: Map<string, Field>;
}

/** A source on any database server. */
export class ServerSession implements Session {
  readonly engine: Engine;
  readonly #driver: Driver;
  readonly #views = new Map<string, ServerView>();

  constructor(driver: Driver) {
    this.engine = driver.engine;
    this.#driver = driver;
  }

  /** A read-only transaction cannot make a view, so the SELECT stands in parentheses wherever it is read. */
  async select(label: string, given: string): Promise<View> {
    const others = [...this.#views].filter(([name]) => name !== label);
    const select = completeSelect(
      this.#driver,
      given,
      new Map(others.map(([name, view]) => [name, view.select])),
    );
    const known = this.#views.get(label);
    if (known?.select === select) return known;

    const sql = `(\n${select}\n) AS ${label}`;
    const described = await this.#driver.query(`SELECT * FROM ${sql} LIMIT 0`);
    const fields = new Map(described.map((field) => [field.name.toLowerCase(), field]));
    const zoneless = new Set([...fields].flatMap(([name, { family }]) => (family === "wall" ? name : [])));
    const view: ServerView = { sql, select, fields, columns: new Set(fields.keys()), zoneless };
    this.#views.set(label, view);
    return view;
  }

  async table(label: string, name: string, used: string[]): Promise<View | undefined> {
    try {
      return await this.select(label, `SELECT * FROM ${name}`);
    } catch (error) {
      if (error instanceof NoSuchTable) return undefined;
      if (!(error instanceof NotGranted)) throw error;
      // The user may have been granted only the columns that we read.
      const { columns = [] } = (await this.catalogue()).find((table) => table.name === name) ?? {};
      const list = columns.flatMap((column) => (used.includes(column.name.toLowerCase()) ? column.sql : []));
      if (list.length === 0) throw error;
      return this.select(label, `SELECT ${list} FROM ${name}`);
    }
  }

  async scan({ view, columns, filters, counted }: Scan, visit: (...values: Raw[]) => void): Promise<void> {
    const driver = this.#driver;
    const { fields } = view as ServerView;
    const typed = (name: string): Typed => {
      const field = fields.get(name) as Field;
      return [driver.columnOf(field), field.family];
    };
    const fetchOf = (column: Scan["columns"][number]): Fetch => {
      if (!Array.isArray(column))
        return column !== null && fields.has(column)
          ? driver.fetch(fields.get(column) as Field)
          : { sql: "NULL" };
      const parts = column.map((name) =>
        fields.has(name) ? `coalesce(${driver.exactText(typed(name)[0])}, '')` : "''",
      );
      return { sql: `concat_ws('${SEPARATOR}', ${parts})` };
    };
    const fetches = columns.map(fetchOf);
    const byId = filters?.filter(({ is }) => is === "one of") ?? [];
    const rest = filters?.filter(({ is }) => is !== "one of") ?? [];
    // Asked for a window OR a list of ids, MariaDB reads the whole table. Asked for each, it uses an index.
    const isSplit = this.engine === "mysql" && !counted && byId.length > 0 && rest.length > 0;
    const wheresOf = (forms: string[]): string[] => {
      const anyOf = (some: Filter[]): string =>
        some.map((filter) => `(${conditionOf(driver, filter, typed, forms)})`).join(" OR ");
      return isSplit
        ? [` WHERE ${anyOf(rest)}`, ` WHERE (${anyOf(byId)}) AND (${anyOf(rest)}) IS NOT TRUE`]
        : [filters ? ` WHERE ${anyOf(filters)}` : ""];
    };
    // A collation may take café and cafe for one value, which are two.
    const groups = columns.flatMap((name, index) => {
      const [column, family] = counted && typeof name === "string" && fields.has(name) ? typed(name) : [];
      return column ? [index + 1, ...(family === "text" ? [driver.exactText(column)] : [])] : [];
    });
    const list = fetches.map(({ sql }) => sql).concat(counted ? "count(*)" : []);
    const conversions = fetches.flatMap(({ convert }, index) => (convert ? { convert, index } : []));
    const read = (where?: string): Promise<unknown> =>
      driver.query(
        `SELECT ${list} FROM ${view.sql}${where}${groups.length > 0 ? ` GROUP BY ${groups}` : ""}`,
        (values) => {
          for (const { convert, index } of conversions) {
            const value = values[index] as Raw;
            if (value !== null) values[index] = convert(value);
          }
          visit(...values);
        },
      );
    for (const [index, where] of wheresOf(["NFC", "NFD"]).entries()) {
      // Latin-1 has no combining marks, and the server refuses to look for one before it reads any row.
      await read(where).catch((error) =>
        error instanceof NoSuchCharacter ? read(wheresOf(["NFC"])[index]) : Promise.reject(error),
      );
    }
  }

  async count(view: View, atMost?: number): Promise<number> {
    const rows =
      atMost === undefined ? view.sql : `(SELECT 1 AS one FROM ${view.sql} LIMIT ${atMost}) AS some_rows`;
    const [[count] = []] = await rowsOf(this.#driver, `SELECT count(*) FROM ${rows}`);
    return Number(count);
  }

  catalogue(): Promise<TableInfo[]> {
    return this.#driver.catalogue();
  }

  originsOf(view: View): Promise<Map<string, Origin>> {
    return this.#driver.originsOf((view as ServerView).select);
  }

  timeLiteral(instant: number): string {
    return this.#driver.timeLiteral(instant, "instant");
  }
}
