import { memoize } from "../common/collections";
import { progress } from "../common/progress";
import {
  type Column,
  type ColumnValues,
  columnNames,
  columnsOf,
  type Entity,
  type Row,
} from "../model/columns";
import { compareIds, type Id } from "../model/id";
import type { BadColumn, Fault } from "../model/rows";
import { foldName } from "../text/unicode";
import { MINUTE } from "../time/duration";
import { IdSet } from "./id-set";
import type { Reading } from "./reading";
import type { Filter, Raw } from "./session";
import { readCount, readId, readText, readTime } from "./values";

/** A column with more unknown words than this holds no statuses. */
const MOST_WORDS = 50;
const CLOCK_SKEW = 5 * MINUTE;
/** What a JSON column holds where there was no error. */
const EMPTY_JSON = new Set(["null", "{}", "[]", '""']);

/** The first of these that is mapped dates a row. */
const DATED_BY: Record<Entity, string[]> = {
  runs: ["started_at"],
  engagements: ["created_at"],
  posts: ["published_at", "scheduled_at"],
};

/** A row in which any value may have been missing or unreadable. */
export type Unchecked<Of extends Entity> = { [Name in keyof Row<Of>]: Row<Of>[Name] | null };

/** Reads one entity's values by the table of its columns, and keeps account of those that it cannot. */
export class RowReader<Of extends Entity> {
  readonly badColumns = new Map<string, BadColumn>();
  readonly badIds = new Set<Id>();
  /** The column that dates a row, and its latest value so far, up to now. */
  readonly datedBy: string | undefined;
  newest = Number.NEGATIVE_INFINITY;
  readonly #reading: Reading<Of>;
  readonly #activity: string;
  readonly #seenIds = new IdSet();
  #id: Id | null = null;
  #rows = 0;
  #forgives = false;

  /** Names repeat from row to row, so each spelling is folded once. */
  readonly fold = memoize((raw: Raw): string | null => foldName(readText(raw) ?? "") || null);

  /** Each gives null for a value that is missing or bad. */
  readonly #readers: Record<keyof ColumnValues, (column: string, raw: Raw) => unknown> = {
    id: (_column, raw) => this.id(raw),
    link: (_column, raw) => readId(raw) ?? null,
    name: (_column, raw) => this.fold(raw),
    text: (column, raw) => (column === "error" ? this.error(raw) : readText(raw)),
    status: (_column, raw) => this.status(raw),
    time: (column, raw) => this.time(column, raw),
    past: (column, raw) => this.past(column, raw),
    count: (column, raw) => this.#unlessBad(readCount(raw), column, "count", raw),
  };

  constructor(reading: Reading<Of>) {
    this.#reading = reading;
    this.datedBy = DATED_BY[reading.entity].find((name) => reading.view.columns.has(name));
    this.#activity = `reading ${reading.entity}`;
  }

  /** Visits each row that any of the filters passes. */
  async each(filters: Filter[] | undefined, visit: (row: Unchecked<Of>) => void): Promise<void> {
    const { session, entity, view, wanted } = this.#reading;
    const isFetched = ([name, { type, costly }]: [string, Column]): boolean =>
      type !== "link" && view.columns.has(name) && (!costly || wanted.has(`${entity}.${name}`));
    // The id names the row in any fault, and the status says which faults matter.
    const rank = ([, { type }]: [string, Column]): number => (type === "id" ? 0 : type === "status" ? 1 : 2);
    const fetched = columnsOf(entity)
      .filter(isFetched)
      .sort((a, b) => rank(a) - rank(b));
    const steps = fetched.map(([name, column]) => ({ name, ...column, read: this.#readers[column.type] }));
    const absent = columnNames(entity, ({ type }) => type !== "link").filter(
      (name) => !fetched.some(([other]) => other === name),
    );

    // Rows of a class of their own share one compact shape.
    class Decoded {
      [column: string]: unknown;
    }
    await session.scan({ view, columns: steps.map(({ name }) => name), filters }, (...values) => {
      const row = new Decoded();
      for (const name of absent) row[name] = null;
      let index = 0;
      for (const { name, read, required, mattersIn } of steps) {
        const raw = values[index++] as Raw;
        this.#forgives = mattersIn !== undefined && !mattersIn.includes(row.status as never);
        const value = read(name, raw);
        if (value === null && required && name !== "id") this.requireValue(name, raw);
        row[name] = value;
      }
      this.#forgives = false;
      visit(row as Unchecked<Of>);
    });
  }

  /** Begins a row. Null where it has no id of its own. */
  id(raw: Raw): Id | null {
    progress(this.#activity, ++this.#rows);
    const id = readId(raw);
    this.#id = id ?? null;
    if (id === null) return this.#reject("id", "missing", null);
    if (id === undefined) return this.#reject("id", "id", null);
    return this.#seenIds.add(id) ? id : this.#reject("id", "repeated", raw);
  }

  requireValue(column: string, raw: Raw): void {
    if (readText(raw) === null) this.#reject(column, "missing", null);
  }

  error(raw: Raw): string | null {
    const saved = readText(raw);
    if (saved === null || EMPTY_JSON.has(saved)) return null;
    return this.#reading.readError ? readText(this.#reading.readError(saved)) : saved;
  }

  status(raw: Raw): string | null {
    const word = this.fold(raw);
    return word === null
      ? null
      : this.#unlessBad(this.#reading.vocabulary.get(word), "status", "status", raw);
  }

  time(column: string, raw: Raw): number | null {
    return this.#unlessBad(readTime(raw, this.#reading.zone), column, "time", raw);
  }

  past(column: string, raw: Raw): number | null {
    const time = this.time(column, raw);
    if (time === null) return null;
    if (time > this.#reading.clock + CLOCK_SKEW) this.#reject(column, "ahead", raw);
    else if (time > this.newest && time <= this.#reading.now && column === this.datedBy && !this.#forgives)
      this.newest = time;
    return time;
  }

  #unlessBad<Value>(value: Value | undefined, column: string, fault: Fault, raw: Raw): Value | null {
    return value === undefined ? this.#reject(column, fault, raw) : value;
  }

  #reject(column: string, fault: Fault, raw: Raw): null {
    if (this.#forgives) return null;
    const id = this.#id;
    if (id !== null) this.badIds.add(id);
    const known = this.badColumns.get(column);
    const isLast = !known || known.last.id === null || (id !== null && compareIds(id, known.last.id) > 0);
    const last = isLast ? { id, fault, value: readText(raw) } : known.last;
    const words = known?.words ?? new Map<string, number>();
    const word = fault === "status" && this.fold(raw);
    if (word && (words.has(word) || words.size < MOST_WORDS)) words.set(word, (words.get(word) ?? 0) + 1);
    this.badColumns.set(column, {
      entity: this.#reading.entity,
      column,
      count: (known?.count ?? 0) + 1,
      words,
      last,
    });
    return null;
  }
}
