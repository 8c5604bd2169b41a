import { type Connection, type FieldPacket, Types } from "mysql2";
import { codeOf, messageOf } from "../../common/errors";
import { iso } from "../../time/day";
import { SECOND } from "../../time/duration";
import type { SourceSpec } from "../mapping";
import { type Driver, type Family, type Fetch, NoSuchTable } from "../server/driver";
import { connectionLost, notGranted, timedOut } from "../server/failures";
import { type Origin, type Raw, SqlMistake } from "../session";
import { readCatalogue } from "./catalogue";
import { connect } from "./connect";

const FAMILIES = new Map<number | undefined, Family>([
  ...[
    Types.TINY,
    Types.SHORT,
    Types.INT24,
    Types.LONG,
    Types.LONGLONG,
    Types.FLOAT,
    Types.DOUBLE,
    Types.NEWDECIMAL,
  ].map((type) => [type, "number"] as const),
  ...[Types.VARCHAR, Types.VAR_STRING, Types.STRING, Types.BLOB, Types.MEDIUM_BLOB, Types.LONG_BLOB].map(
    (type) => [type, "text"] as const,
  ),
  [Types.TIMESTAMP, "instant"],
  [Types.DATETIME, "wall"],
]);

/** MySQL's number, then MariaDB's. */
const TIMED_OUT = [3024, 1969];
const NOT_GRANTED = [1142, 1143];

const FORBIDDEN =
  /\b(?:into\s+(?:outfile|dumpfile)|lock\s+in\s+share\s+mode|for\s+(?:share|update)|get_lock(?=\s*\()|max_execution_time|set_var)\b|\/\*M?!/i;

export async function openMysql(spec: SourceSpec): Promise<Driver> {
  const connection = await connect(spec);
  const run = (sql: string, onRow?: (values: Raw[]) => void): Promise<FieldPacket[]> =>
    stream(connection, sql, onRow).catch((error) => Promise.reject(explain(spec, error)));
  const query: Driver["query"] = async (sql, onRow) =>
    (await run(sql, onRow)).map(({ name, columnType }) => ({
      name,
      family: FAMILIES.get(columnType) ?? "other",
    }));
  const quoteName = (name: string): string => `\`${name.replaceAll("`", "``")}\``;
  try {
    // Each server runs the comment that is meant for it. Texts are quoted with backslashes, so those must work.
    await run(`SET time_zone = '+00:00', sql_mode = replace(replace(@@sql_mode, 'NO_BACKSLASH_ESCAPES', ''), 'ONLY_FULL_GROUP_BY', '')
      /*!50708 , max_execution_time = ${spec.timeout} */ /*M!100100 , max_statement_time = ${spec.timeout / SECOND} */`);
    await run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    await run("START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT");
  } catch (error) {
    connection.destroy();
    throw error;
  }
  return {
    engine: "mysql",
    query,
    close: () => new Promise((resolve) => connection.end(() => resolve())),
    destroy: () => connection.destroy(),
    catalogue: () => readCatalogue({ query, quoteName }),
    originsOf: (select) => originsOf(connection, select),
    quoteName,
    quoteText: (text) => connection.escape(text),
    exactText: (column) => `CONVERT(${column} USING utf8mb4) COLLATE utf8mb4_bin`,
    asText: (column, family) => (family === "text" ? column : `CAST(${column} AS CHAR)`),
    fetch: fetchOf,
    timeLiteral: (instant) => `TIMESTAMP '${iso(instant).replace("T", " ").replace("Z", "")}'`,
    forbidden: FORBIDDEN,
  };
}

function stream(
  connection: Connection,
  sql: string,
  onRow?: (values: Raw[]) => void,
): Promise<FieldPacket[]> {
  return new Promise((resolve, reject) => {
    let described: FieldPacket[] = [];
    // A query with no callback is not told that its connection has gone.
    connection.once("error", reject);
    connection
      .query(sql)
      .on("fields", (fields) => {
        described = (fields as unknown as FieldPacket[] | undefined) ?? [];
      })
      .on("result", (values) => Array.isArray(values) && onRow?.(values))
      .on("error", reject)
      .on("end", () => {
        connection.off("error", reject);
        resolve(described);
      });
  });
}

/** A TIMESTAMP comes in the session's zone, which is UTC. A zero date is MySQL's word for no time. */
function fetchOf(column: string, family: Family): Fetch {
  if (family !== "instant" && family !== "wall") return { sql: column };
  const zone = family === "instant" ? "Z" : "";
  return { sql: column, convert: (time) => (String(time).startsWith("0000-00-00") ? null : time + zone) };
}

/** Inside parentheses a column would lose its table, so the SELECT is prepared as it is, and not run. */
async function originsOf(connection: Connection, select: string): Promise<Map<string, Origin>> {
  const prepared = await connection.promise().prepare(select);
  const { columns } = (prepared as unknown as { statement: { columns: FieldPacket[] } }).statement;
  return new Map(
    columns.flatMap(({ name, orgTable: table, orgName: column }) =>
      table ? [[name.toLowerCase(), { table, column }]] : [],
    ),
  );
}

function explain(spec: SourceSpec, error: unknown): Error {
  const { errno = 0, fatal, sqlState } = error as { errno?: number; fatal?: boolean; sqlState?: string };
  if (TIMED_OUT.includes(errno)) return timedOut(spec);
  if (fatal || !sqlState || sqlState === "70100" || sqlState.startsWith("08"))
    return connectionLost(spec, error);
  if (codeOf(error) === "ER_NO_SUCH_TABLE") return new NoSuchTable(messageOf(error));
  return NOT_GRANTED.includes(errno) ? notGranted(messageOf(error)) : new SqlMistake(messageOf(error));
}
