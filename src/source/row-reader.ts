import { memoize } from "../common/collections";
import { progress } from "../common/progress";
import { type BadColumn, compareIds, type Entity, type Fault, type Id } from "../model/rows";
import { foldName } from "../text/unicode";
import { MINUTE } from "../time/duration";
import type { Zone } from "../time/zone";
import { IdSet } from "./id-set";
import { type Connection, type Raw, scan } from "./sqlite/connection";
import { EVERY_ROW, type Filter, passes } from "./sqlite/filters";
import { readCount, readId, readText, readTime } from "./values";
import type { View } from "./view";

const CLOCK_SKEW = 5 * MINUTE;

/** What one snapshot is asked for. */
export interface Reading {
  db: Connection;
  /** The zone of times that carry none. */
  zone: Zone;
  from: number;
  now: number;
  /** The real time, whatever `now` says. */
  clock: number;
  /** When today began, for the counts of what was seen. */
  today: number;
  /** Costly columns are fetched only if a check wants them. */
  wants(data: string): boolean;
}

/** Reads one entity's values, row by row, and keeps account of those that it cannot. */
export class RowReader {
  readonly badColumns = new Map<string, BadColumn>();
  readonly badIds: Id[] = [];
  readonly #entity: Entity;
  readonly #activity: string;
  readonly #view: View;
  readonly #reading: Reading;
  readonly #latest: number;
  readonly #seenIds = new IdSet();
  #id: Id | null = null;
  #rows = 0;

  /** Names repeat from row to row, so each spelling is folded once. */
  readonly fold = memoize((raw: Raw): string | null => (raw === null ? null : foldName(String(raw)) || null));

  constructor(entity: Entity, view: View, reading: Reading) {
    this.#entity = entity;
    this.#activity = `reading ${entity}`;
    this.#view = view;
    this.#reading = reading;
    this.#latest = reading.clock + CLOCK_SKEW;
  }

  /** SQL for each column: NULL for one that is not mapped, or is `false` here. */
  mapped(columns: (string | false)[]): string[] {
    return columns.map((column) => (column && this.#view.columns.has(column) ? column : "NULL"));
  }

  /** Visits the rows that any filter passes. */
  each(columns: string[], filters: () => Filter[], visit: (...values: Raw[]) => void): void {
    for (const from of passes(this.#view, Number.isFinite(this.#reading.from) ? filters() : [EVERY_ROW])) {
      scan(this.#reading.db, { columns, from }, visit);
    }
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

  required<Value>(column: string, value: Value | null): Value | null {
    return value ?? this.#reject(column, "missing", null);
  }

  status<Status>(raw: Raw, words: ReadonlyMap<string, Status>): Status | null {
    const word = this.required("status", this.fold(raw));
    return word === null ? null : (words.get(word) ?? this.#reject("status", "status", raw));
  }

  time(column: string, raw: Raw): number | null {
    const time = readTime(raw, this.#reading.zone);
    return time === undefined ? this.#reject(column, "time", raw) : time;
  }

  /** The time of something that was done, which cannot be in the future. */
  pastTime(column: string, raw: Raw, need: "required" | "optional"): number | null {
    const time = this.time(column, raw);
    if (time !== null && time > this.#latest) this.#reject(column, "ahead", raw);
    if (time === null && need === "required" && readText(raw) === null) this.#reject(column, "missing", null);
    return time;
  }

  count(column: string, raw: Raw): number | null {
    const count = readCount(raw);
    return count === undefined ? this.#reject(column, "count", raw) : count;
  }

  #reject(column: string, fault: Fault, raw: Raw): null {
    const id = this.#id;
    if (id !== null) this.badIds.push(id);
    const known = this.badColumns.get(column);
    const isLast = !known || known.last.id === null || (id !== null && compareIds(id, known.last.id) > 0);
    const last = isLast ? { id, fault, value: readText(raw) } : known.last;
    this.badColumns.set(column, { entity: this.#entity, column, count: (known?.count ?? 0) + 1, last });
    return null;
  }
}

/** One entity as read, with how many rows count as seen. */
export interface Harvest<Row> {
  rows: Row[];
  seen: number;
  badColumns: BadColumn[];
  badIds: Id[];
}

export function harvest<Row>(reader: RowReader, rows: Row[], seen: number): Harvest<Row> {
  return { rows, seen, badColumns: [...reader.badColumns.values()], badIds: reader.badIds };
}
