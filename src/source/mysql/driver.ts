import { type Connection, type FieldPacket, Types } from "mysql2";
import { codeOf, messageOf } from "../../common/errors";
import { iso } from "../../time/day";
import { HOUR, SECOND } from "../../time/duration";
import { type SourceSpec, zoneOf } from "../mapping";
import {
  type Driver,
  type Family,
  type Fetch,
  type Field,
  fromEpoch,
  withoutZeroFraction,
} from "../server/driver";
import {
  connectionLost,
  NoSuchCharacter,
  NoSuchTable,
  NotGranted,
  stayedLocked,
  timedOut,
} from "../server/failures";
import { LOCK_WAIT_SECONDS, type Origin, type Raw, SqlMistake } from "../session";
import { readCatalogue } from "./catalogue";
import { connect } from "./connect";

const FAMILIES = new Map<number | undefined, Family>([
  ...[
    Types.BIT,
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
/** Collations that don't mix, for two, three or more operands, and a text that cannot be converted. */
const NO_SUCH_CHARACTER = [1267, 1270, 1271, 3854, 3988];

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
      type: columnType,
    }));
  try {
    // Each server runs the comment that is meant for it. Texts are quoted with backslashes, so those must work.
    await run(`SET time_zone = ${sessionZone(connection, spec)}, lock_wait_timeout = ${LOCK_WAIT_SECONDS},
      sql_mode = replace(replace(@@sql_mode, 'NO_BACKSLASH_ESCAPES', ''), 'ONLY_FULL_GROUP_BY', '')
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
    columnOf,
    fetch: fetchOf,
    timeLiteral,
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

/**
 * The session keeps source.timezone, so that the user's SQL can compare a DATETIME with a TIMESTAMP or with now.
 * A server with no table of zones gets today's offset, within the range that MariaDB takes.
 */
function sessionZone(connection: Connection, spec: SourceSpec): string {
  const offset = Math.min(zoneOf(spec).offsetAt(Date.now()), 13 * HOUR);
  const fixed = `'${offset < 0 ? "-" : "+"}${iso(Math.abs(offset)).slice(11, 16)}'`;
  const name = connection.escape(spec.timezone);
  return `IF(CONVERT_TZ(now(), '+00:00', ${name}) IS NULL, ${fixed}, ${name})`;
}

function quoteName(name: string): string {
  return `\`${name.replaceAll("`", "``")}\``;
}

/** A BIT would come as bytes. */
function columnOf({ name, type }: Field): string {
  return type === Types.BIT ? `(${quoteName(name)} + 0)` : quoteName(name);
}

/** A zero date is MySQL's word for no time. */
function fetchOf(field: Field): Fetch {
  const sql = columnOf(field);
  if (field.family === "instant")
    return {
      sql: `UNIX_TIMESTAMP(${sql})`,
      convert: (seconds) => (Number(seconds) ? fromEpoch(seconds) : null),
    };
  if (field.family === "wall")
    return { sql, convert: (time) => (String(time).startsWith("0000-00-00") ? null : time) };
  return { sql, convert: field.type === Types.NEWDECIMAL ? withoutZeroFraction : undefined };
}

function timeLiteral(instant: number, family: "instant" | "wall"): string {
  const utc = `TIMESTAMP '${iso(instant).replace("T", " ").replace("Z", "")}'`;
  return family === "wall" ? utc : `CONVERT_TZ(${utc}, '+00:00', @@session.time_zone)`;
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
  if (codeOf(error) === "ER_LOCK_WAIT_TIMEOUT") return stayedLocked();
  if (codeOf(error) === "ER_NO_DB_ERROR")
    return new SqlMistake("the URL names no database", "add /DATABASE after its host and port");
  if (NO_SUCH_CHARACTER.includes(errno)) return new NoSuchCharacter(messageOf(error));
  return new (NOT_GRANTED.includes(errno) ? NotGranted : SqlMistake)(messageOf(error));
}
