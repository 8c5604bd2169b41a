import { type Client, type FieldDef, Query, type QueryResult, types } from "pg";
import { codeOf, messageOf } from "../../common/errors";
import { iso } from "../../time/day";
import { SECOND } from "../../time/duration";
import { parseUrl } from "../address";
import type { SourceSpec } from "../mapping";
import {
  type Driver,
  type Family,
  type Fetch,
  fromEpoch,
  readInteger,
  rowsOf,
  withoutZeroFraction,
} from "../server/driver";
import {
  connectionLost,
  cutOff,
  NoSuchCharacter,
  NoSuchTable,
  NotGranted,
  stayedLocked,
  timedOut,
} from "../server/failures";
import { LOCK_WAIT_SECONDS, type Origin, type Raw, SqlMistake, unreadable } from "../session";
import { readCatalogue } from "./catalogue";
import { connect } from "./connect";

const { builtins: OID } = types;
const FAMILIES = new Map<number, Family>([
  ...[OID.INT2, OID.INT4, OID.INT8, OID.FLOAT4, OID.FLOAT8, OID.NUMERIC].map(
    (oid) => [oid, "number"] as const,
  ),
  ...[OID.TEXT, OID.VARCHAR, OID.BPCHAR].map((oid) => [oid, "text"] as const),
  [OID.TIMESTAMPTZ, "instant"],
  [OID.TIMESTAMP, "wall"],
  [OID.UUID, "uuid"],
]);

/** All else stays the text that it came as. */
const PARSERS = new Map<number, (text: string) => Raw>([
  [OID.INT2, Number],
  [OID.INT4, Number],
  [OID.INT8, readInteger],
  [OID.FLOAT4, Number],
  [OID.FLOAT8, Number],
  [OID.NUMERIC, withoutZeroFraction],
  [OID.BPCHAR, (padded) => padded.trimEnd()],
]);
const asItCame = (text: string): string => text;

const FORBIDDEN =
  /\b(?:dblink\w*|lo_(?:export|import|unlink|creat\w*|put|from_bytea)|set_config|query_to_xml\w*|pg_(?:(?:try_)?advisory\w*|terminate_backend|cancel_backend|reload_conf|file_\w+|promote|switch_wal|stat_reset\w*|\w*replication_\w+|logical_\w+|wal_replay_\w+))"?\s*\(/i;

export async function openPostgres(spec: SourceSpec): Promise<Driver> {
  const client = await connect(spec);
  const quoteName = (name: string): string => client.escapeIdentifier(name);
  const quoteText = (text: string): string => client.escapeLiteral(text);
  // Prisma names its schema in the URL. Settings are LOCAL, since a pooler keeps no session.
  const schema = parseUrl(String(spec.url)).searchParams.get("schema");
  const results: unknown = await client
    .query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
      SET LOCAL statement_timeout = ${spec.timeout}; SET LOCAL idle_in_transaction_session_timeout = ${spec.timeout + 60 * SECOND};
      SET LOCAL lock_timeout = '${LOCK_WAIT_SECONDS}s'; SET LOCAL row_security = off; SET LOCAL TimeZone = ${quoteText(spec.timezone)}; SET LOCAL DateStyle = ISO;
      SET LOCAL extra_float_digits = 3; ${schema ? `SET LOCAL search_path = ${quoteName(schema)};` : ""}
      SELECT current_schema(); SAVEPOINT sound`)
    .catch((error) => {
      client.connection.stream.destroy();
      throw connectionLost(spec, error);
    });
  // The server passes over a schema that is missing or closed to us, and its tables would only seem to be absent.
  if (schema && !(results as QueryResult[]).at(-2)?.rows[0].current_schema) {
    await client.end();
    throw unreadable(`${spec.path} has no such schema for this user; check its name, and GRANT USAGE on it`);
  }

  const run = (sql: string, onRow?: (values: Raw[]) => void): Promise<FieldDef[]> => {
    const start = performance.now();
    return stream(client, sql, onRow).catch(async (error) => {
      // Any error aborts the transaction, back to here.
      await client.query("ROLLBACK TO sound").catch(() => Promise.reject(connectionLost(spec, error)));
      // An administrator's cancel has the same code as the time limit.
      const isLate = codeOf(error) === "57014" && performance.now() - start >= spec.timeout;
      throw isLate ? timedOut(spec) : explain(error);
    });
  };
  const query: Driver["query"] = async (sql, onRow) =>
    (await run(sql, onRow)).map(({ name, dataTypeID }) => ({
      name,
      family: FAMILIES.get(dataTypeID) ?? "other",
      type: dataTypeID,
    }));

  return {
    engine: "postgres",
    query,
    // Ending it ourselves lets a pooler reuse its connection.
    close: () =>
      client.query("ROLLBACK").then(
        () => client.end(),
        () => client.end(),
      ),
    destroy: () => void client.connection.stream.destroy(),
    catalogue: () => readCatalogue({ query, quoteName }),
    originsOf: async (select) =>
      originsOf(query, await run(`SELECT * FROM (\n${select}\n) AS found LIMIT 0`)),
    quoteName,
    quoteText,
    exactText: (column) => `${column}::text COLLATE "C"`,
    asText: (column) => `${column}::text`,
    columnOf: ({ name }) => quoteName(name),
    fetch: ({ name, family }) => fetchOf(quoteName(name), family, spec.timezone),
    timeLiteral: (instant, family) => `${family === "wall" ? "timestamp" : "timestamptz"} '${iso(instant)}'`,
    forbidden: FORBIDDEN,
  };
}

/** The extended protocol takes one statement only, so no SELECT can bring a COMMIT with it. */
function stream(client: Client, text: string, onRow?: (values: Raw[]) => void): Promise<FieldDef[]> {
  const config = {
    text,
    rowMode: "array",
    queryMode: "extended",
    types: { getTypeParser: (oid: number) => PARSERS.get(oid) ?? asItCame },
  };
  return new Promise((resolve, reject) => {
    client
      .query(new Query(config))
      .on("row", (values) => onRow?.(values as Raw[]))
      .on("error", reject)
      .on("end", ({ fields }) => resolve(fields));
  });
}

/** Times come as epoch seconds, which is far quicker than as text. */
function fetchOf(column: string, family: Family, zone: string): Fetch {
  if (family !== "instant" && family !== "wall")
    return { sql: family === "other" ? `${column}::text` : column };
  const needsZone = family === "wall" && zone !== "UTC";
  return { sql: `date_part('epoch', ${column})`, convert: (seconds) => fromEpoch(seconds, needsZone) };
}

async function originsOf(query: Driver["query"], fields: FieldDef[]): Promise<Map<string, Origin>> {
  const rows = await rowsOf(
    { query },
    `SELECT attrelid || ' ' || attnum, relname, attname FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
     WHERE relkind IN ('r', 'm') AND attrelid IN (${[0, ...fields.map(({ tableID }) => tableID)]})`,
  );
  return new Map(
    fields.flatMap(({ name, tableID, columnID }) => {
      const [, table, column] = rows.find(([key]) => key === `${tableID} ${columnID}`) ?? [];
      return table ? [[name.toLowerCase(), { table: String(table), column: String(column) }]] : [];
    }),
  );
}

function explain(error: unknown): SqlMistake {
  const [code, cause] = [codeOf(error), messageOf(error)];
  if (code === "55P03") return stayedLocked();
  // These classes are a replica's conflict, a lack of resources, a cancel, and the server's own faults.
  if (/^(?:40|53|57|58|XX)/.test(code)) return cutOff(cause);
  if (code === "22P05") return new NoSuchCharacter(cause);
  if (code === "42P01") return new NoSuchTable(cause);
  if (code !== "42501") return new SqlMistake(cause);
  // The message is in the server's language, but the routine that raised it is not.
  if ((error as { routine?: string }).routine !== "check_enable_rls") return new NotGranted(cause);
  return new SqlMistake(
    `row-level security may hide rows (${cause})`,
    "use a role with BYPASSRLS, or the table's owner",
  );
}
