import { memoize } from "../common/collections";
import { type Engine, type Raw, type Session, SqlMistake } from "../source/session";
import { readText, readTime } from "../source/values";
import { foldName } from "../text/unicode";
import { UTC } from "../time/zone";
import { isAmong } from "./dialect";
import { type Field, isNumeric, keyOf, type Table } from "./tables";

/** How many rows any probe reads, so that a large table takes no longer than a small one. */
export const SAMPLE = 5000;
const MOST_WORDS = 40;
const TIME_ENDINGS = /^(?:at|on|for|after|date|ts|utc|start|started|end|ended|finished|created)$|time/;

/** A column that was mistaken for a status may hold anything, so only a plain word or a small number is shown. */
export function isPlainWord(value: string): boolean {
  return /^[^\d!-,./:-@[-^{-~]{1,24}$|^-?\d{1,3}$/.test(value);
}

export async function rowsOf(session: Session, select: string): Promise<Raw[][]> {
  const rows: Raw[][] = [];
  const view = await session.select("supervise_probe", select);
  await session.scan({ view, columns: [...view.columns] }, (...values) => void rows.push(values));
  return rows;
}

export function wordOf(raw: Raw | undefined): string {
  return foldName(readText(raw ?? null) ?? "");
}

/** For comparing times with each other, where the zone does not matter. NaN where there is none. */
export function timeOf(raw: Raw | undefined): number {
  return readTime(raw ?? null, UTC) ?? Number.NaN;
}

/** What the newest rows of each table show. */
export class Evidence {
  readonly engine: Engine;
  readonly #session: Session;
  readonly #sample = memoize(async (field: Field) => (await this.rows(field.table, [field.sql])).flat());

  constructor(session: Session) {
    this.#session = session;
    this.engine = session.engine;
  }

  /** A table that cannot be read shows no rows. If it is chosen all the same, its trial says why. */
  async rows(table: Table, expressions: string[], clauses = ""): Promise<Raw[][]> {
    const key = keyOf(table);
    const list = expressions.map((sql, index) => `${sql} AS c${index}`).join(", ");
    const order = key?.isPrimary ? `ORDER BY ${key.sql} DESC` : "";
    try {
      return await rowsOf(
        this.#session,
        `SELECT ${list} FROM ${table.sql} ${clauses} ${order} LIMIT ${SAMPLE}`,
      );
    } catch (error) {
      if (error instanceof SqlMistake) return [];
      throw error;
    }
  }

  async size(table: Table): Promise<number> {
    return (await this.rows(table, ["1"])).length;
  }

  /** Folded, and without the blank ones. */
  async values(field: Field): Promise<string[]> {
    return (await this.#sample(field)).map(wordOf).filter(Boolean);
  }

  async words(field: Field): Promise<string[]> {
    return [...new Set(await this.values(field))].filter(isPlainWord).sort();
  }

  async hasBlanks(field: Field): Promise<boolean> {
    return (await this.values(field)).length < (await this.#sample(field)).length;
  }

  /** SQL that is true where a flag is set, and false or NULL elsewhere. */
  async isSet(flag: Field): Promise<string> {
    const isNative =
      this.engine === "postgres"
        ? flag.type === "boolean"
        : !/char|text|enum/.test(flag.type) && (await this.values(flag)).every((value) => /^\d$/.test(value));
    return isNative ? flag.sql : `(${isAmong(this.engine, flag.sql, ["1", "true", "t", "yes", "y"])})`;
  }

  // A column with no values is judged by its name and type alone.

  readonly holdsTimes = async (field: Field): Promise<boolean> => {
    const times = (await this.#sample(field))
      .map((raw) => readTime(raw, UTC))
      .filter((time) => time !== null);
    if (/^bool|^date$|^time( |$)/.test(field.type)) return false;
    if (times.length > 0) return isMost(times, (time) => time !== undefined);
    return /time/.test(field.type) || TIME_ENDINGS.test(field.words.at(-1) ?? "");
  };

  readonly holdsWords = async (field: Field): Promise<boolean> => {
    const values = await this.values(field);
    return new Set(values).size <= MOST_WORDS && isMost(values, isPlainWord);
  };

  /** A few values fill many rows, as accounts do. */
  readonly holdsFew = async (field: Field): Promise<boolean> => {
    const values = await this.values(field);
    return values.length > 0 && 2 * new Set(values).size <= values.length;
  };

  readonly holdsFlags = async (field: Field): Promise<boolean> =>
    !/time|date/.test(field.type) &&
    (await this.values(field)).every((value) => /^(?:0|1|t|f|y|n|true|false|yes|no)$/.test(value));

  readonly holdsProse = async (field: Field): Promise<boolean> =>
    !isNumeric(field) &&
    !/json|bool/.test(field.type) &&
    isMost(await this.values(field), (value) => !/^\[?\s*\{/.test(value));
}

export function isMost<Item>(items: Item[], test: (item: Item) => boolean): boolean {
  return 2 * items.filter(test).length >= items.length;
}

export async function firstThat(
  fields: Field[],
  test: (field: Field) => Promise<boolean>,
): Promise<Field | undefined> {
  for (const field of fields) if (await test(field)) return field;
  return undefined;
}
