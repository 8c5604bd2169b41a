import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "ini";
import { type Connection, type ConnectionOptions, createConnection } from "mysql2";
import { codeOf } from "../../common/errors";
import { statIfPresent } from "../../common/files";
import { SECOND } from "../../time/duration";
import { parseUrl } from "../address";
import type { SourceSpec } from "../mapping";
import { CONNECT_SECONDS, cannotConnect } from "../server/failures";

const MODES = ["disabled", "preferred", "required", "verify_ca", "verify_identity"];
/** Other drivers' words, which must not be passed over: a URL that asks for TLS gets it. */
const OTHER_MODES: Record<string, string> = {
  disable: "disabled",
  false: "disabled",
  prefer: "preferred",
  require: "required",
  verify_full: "verify_identity",
  true: "verify_identity",
  strict: "verify_identity",
  accept_invalid_certs: "required",
};
const NEEDS_KEY =
  "without TLS, this login needs the server's public key: add server-public-key-path=FILE to the URL, or get-server-public-key=true on a network that you trust";

/**
 * Follows the mysql client, whose default is to prefer TLS. Plain text is used only where the server says that it
 * has no TLS at all, and never after a handshake that failed.
 */
export async function connect(spec: SourceSpec): Promise<Connection> {
  try {
    const url = parseUrl(String(spec.url));
    // ssl-mode, sslMode and ssl_mode are one.
    const given = new Map(
      Array.from(url.searchParams, ([name, value]) => [name.toLowerCase().replace(/[_-]/g, ""), value]),
    );
    const socketPath = given.get("socket") ?? given.get("unixsocket");
    const mode = modeOf(given, socketPath !== undefined);
    const file = (name: string): Buffer | undefined =>
      given.has(name) ? readFileSync(String(given.get(name))) : undefined;
    const options: ConnectionOptions = {
      host: url.hostname.replace(/^\[|\]$/g, ""),
      port: Number(url.port || 3306),
      socketPath,
      user: decodeURIComponent(url.username) || clientOption("user"),
      password:
        decodeURIComponent(url.password) ||
        (given.get("password") ?? clientOption("password") ?? process.env.MYSQL_PWD),
      // Without TLS, MySQL takes a first password only under its RSA key. One that is fetched could be anyone's.
      serverPublicKey: file("serverpublickeypath"),
      allowPublicKeyRetrieval: ["getserverpublickey", "allowpublickeyretrieval"].some((name) =>
        /^(?:true|1)$/i.test(given.get(name) ?? ""),
      ),
      database: decodeURIComponent(url.pathname.slice(1)),
      connectTimeout: CONNECT_SECONDS * SECOND,
      charset: "UTF8MB4_GENERAL_CI",
      rowsAsArray: true,
      dateStrings: true,
      jsonStrings: true,
      supportBigNumbers: true,
    };
    if (mode === "disabled") return await open(options);
    const ssl = {
      ca: file("sslca"),
      cert: file("sslcert"),
      key: file("sslkey"),
      rejectUnauthorized: mode.startsWith("verify"),
      verifyIdentity: mode === "verify_identity",
    };
    return await open({ ...options, ssl }).catch((error) =>
      mode === "preferred" && codeOf(error) === "HANDSHAKE_NO_SSL_SUPPORT"
        ? open(options)
        : Promise.reject(error),
    );
  } catch (error) {
    const code = codeOf(error);
    throw cannotConnect(
      spec,
      code === "PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED" ? new Error(NEEDS_KEY) : error,
      /^ER_ACCESS_DENIED/.test(code)
        ? "password"
        : /^ER_(?:BAD_DB|DBACCESS)/.test(code)
          ? "database"
          : undefined,
    );
  }
}

function modeOf(given: Map<string, string>, isSocket: boolean): string {
  const usual = given.has("sslca") ? "verify_ca" : isSocket ? "disabled" : "preferred";
  const word = (
    given.get("sslmode") ??
    given.get("sslaccept") ??
    given.get("ssl") ??
    given.get("tls") ??
    usual
  )
    .toLowerCase()
    .replace("-", "_");
  const mode = OTHER_MODES[word] ?? word;
  if (MODES.includes(mode)) return mode;
  throw new Error(`ssl-mode must be one of ${MODES.join(", ")}`);
}

function clientOption(name: string): string | undefined {
  const path = join(homedir(), ".my.cnf");
  const value = statIfPresent(path) && parse(readFileSync(path, "utf8")).client?.[name];
  return value === undefined ? undefined : String(value);
}

function open(options: ConnectionOptions): Promise<Connection> {
  return new Promise((resolve, reject) => {
    const connection = createConnection(options);
    connection.on("error", reject).connect((error) => {
      if (!error) return resolve(connection);
      connection.destroy();
      reject(error);
    });
  });
}
