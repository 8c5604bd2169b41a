import { codeOf, messageOf } from "../common/errors";
import { type Connection, quoteName } from "./sqlite/connection";

/** A user's SELECT, ready to be queried. */
export interface View {
  name: string;
  /** By lower-case name, with where each comes from if it is a plain column. */
  columns: Map<string, { table: string | null; column: string | null }>;
}

/** The user's SQL is at fault, not the file. */
export class SqlMistake extends Error {}

/**
 * Makes the SELECT a temporary view. A view can be nothing but a SELECT, takes comments and a closing
 * semicolon, and is merged into our queries, so that the user's indexes serve them.
 */
export function createView(db: Connection, label: string, select: string): View {
  const name = `temp.${quoteName(`supervise:${label}`)}`;
  return blamingSql(() => {
    db.prepare(`CREATE VIEW ${name} AS ${select}`).run();
    const columns = db.prepare(`SELECT * FROM ${name}`).columns();
    return { name, columns: new Map(columns.map((column) => [column.name.toLowerCase(), column])) };
  });
}

export function countRows(db: Connection, view: View): number {
  return db.prepare(`SELECT count(*) FROM ${view.name}`).pluck().get() as number;
}

export function blamingSql<Result>(query: () => Result): Result {
  try {
    return query();
  } catch (error) {
    const cause = messageOf(error);
    if (
      /more than one statement|near "(?:insert|update|delete|replace|drop|create|alter|attach|pragma|vacuum)"/i.test(
        cause,
      )
    ) {
      throw new SqlMistake("it must be one SELECT, as the source is read-only");
    }
    throw /^SQLITE_(?:ERROR|TOOBIG|MISMATCH)/.test(codeOf(error)) ? new SqlMistake(cause) : error;
  }
}
