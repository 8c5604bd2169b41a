import { SuperviseError } from "../common/errors";
import type { Id } from "../model/id";
import type { TableInfo } from "./catalogue";

// What an engine must supply. All else about reading is written once, on top of it.

export type Engine = "sqlite" | "postgres" | "mysql";

/** How long a read waits for a lock that the automation holds. */
export const LOCK_WAIT_SECONDS = 5;

/** A value as an engine hands it over, with integers exact. */
export type Raw = bigint | number | string | Uint8Array | null;

/** A table or a user's SELECT, ready to be queried. */
export interface View {
  /** What follows FROM. */
  sql: string;
  /** In lower case. */
  columns: Set<string>;
  /** Those whose type is a time with no zone, which their fetched values may no longer show. */
  zoneless?: Set<string>;
}

export interface Origin {
  table: string;
  column: string;
}

/** Rows to read. A filter only ever rules out values that it recognises, so an odd one is always read. */
export type Filter =
  | { is: "null"; columns: string[] }
  | { is: "none of"; column: string; words: string[] }
  | { is: "not before"; column: string; time: number }
  | { is: "one of"; column: string; ids: Id[] };

/** What stands between the values of a list of columns, which come as one text that may end early. No name holds it. */
export const SEPARATOR = "\x1f";

export interface Scan {
  view: View;
  /** A column that the view lacks, or that is null here, reads as NULL. */
  columns: (string | null | string[])[];
  /** Each row that any of these passes is visited once. By default, every row is. */
  filters?: Filter[];
  /** Visits each distinct row once, with how often it occurs as one more value. */
  counted?: true;
}

/** One read-only snapshot of a source. Each method throws a SqlMistake where the user's SQL is at fault. */
export interface Session {
  readonly engine: Engine;
  catalogue(): Promise<TableInfo[]>;
  /** For each of a view's columns that is a plain one, where it comes from. */
  originsOf(view: View): Promise<Map<string, Origin>>;
  /** Later SELECTs can read it by its label. */
  select(label: string, sql: string): Promise<View>;
  /** Undefined where there is no such table. Only the `used` columns need to be readable. */
  table(label: string, name: string, used: string[]): Promise<View | undefined>;
  scan(scan: Scan, visit: (...values: Raw[]) => void): Promise<void>;
  /** SQL for an instant. */
  timeLiteral(instant: number): string;
  count(view: View, atMost?: number): Promise<number>;
}

export class SqlMistake extends Error {
  /** The next step, where it is not to mend the SELECT. */
  readonly remedy: string | undefined;

  constructor(message: string, remedy?: string) {
    super(message);
    this.remedy = remedy;
  }
}

export function unreadable(message: string): SuperviseError {
  return new SuperviseError("source_unreadable", message);
}
