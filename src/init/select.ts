import { columnNames, columnsOf } from "../model/columns";
import { type Session, SqlMistake } from "../source/session";
import { besideText, concat, literal } from "./dialect";
import type { Draft } from "./draft";
import { rowsOf, SAMPLE } from "./evidence";

/** The drafts of one entity, as one SELECT. */
export function selectOf(parts: Draft[]): string {
  return parts.map((part) => branchOf(part, parts)).join("\nUNION ALL\n");
}

function branchOf(part: Draft, parts: Draft[]): string {
  const { entity, table, columns, joins, conditions, evidence } = part;
  const list = columnsOf(entity).flatMap(([column, { type }]) => {
    if (!parts.some((each) => each.columns.has(column))) return [];
    let sql = columns.get(column) ?? (column === "status" ? "'ok'" : "NULL");
    if (parts.length > 1 && type !== "past") {
      // Each table counts its own ids, and one row may stand for several kinds.
      const prefix = literal(`${part.label}-`);
      sql = column === "id" ? concat(evidence.engine, [prefix, sql]) : besideText(evidence.engine, sql);
    }
    return sql === `${table.sql}.${column}` ? sql : `${sql} AS ${column}`;
  });
  const where = conditions.length > 0 ? [`WHERE ${conditions.join("\n  AND ")}`] : [];
  const used = [...joins].flatMap(([other, on]) => {
    const rest = [...list, ...conditions, ...[...joins.values()].filter((each) => each !== on)];
    return rest.some((sql) => sql.includes(`${other.sql}.`)) ? `LEFT JOIN ${other.sql} ON ${on}` : [];
  });
  const select = [`SELECT ${list.join(",\n       ")}`, `FROM ${table.sql}`, ...used, ...where].join("\n");
  return used.length > 0 ? select : select.replaceAll(`${table.sql}.`, "");
}

/** Whether the table can be read with no mapping. */
export function isDefaultShape(parts: Draft[]): boolean {
  return parts.every(
    ({ entity, table, columns, conditions }) =>
      conditions.length === 0 &&
      columnNames(entity).every((name) => {
        const isThere = table.fields.some((field) => field.name === name);
        return columns.get(name) === (isThere ? `${entity}.${name}` : undefined);
      }),
  );
}

/** Runs a SELECT on some rows, and says what is wrong with it, if anything. */
export async function faultOf(session: Session, select: string): Promise<string | undefined> {
  try {
    const view = await session.select("supervise_trial", select);
    const ids = (await rowsOf(session, `SELECT id FROM ${view.sql} LIMIT ${SAMPLE}`)).flat();
    if (ids.includes(null)) return "has rows with no id";
    return new Set(ids.map(String)).size < ids.length ? "has no id that is unique" : undefined;
  } catch (error) {
    if (error instanceof SqlMistake) return `cannot be read: ${error.message}`;
    throw error;
  }
}
