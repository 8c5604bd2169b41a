import { Client, type ClientConfig } from "pg";
import { parse, toClientConfig } from "pg-connection-string";
import { codeOf, messageOf } from "../../common/errors";
import { SECOND } from "../../time/duration";
import { parseUrl } from "../address";
import type { SourceSpec } from "../mapping";
import { CONNECT_SECONDS, cannotConnect } from "../server/failures";

/**
 * Follows libpq, whose default is to prefer TLS. Plain text is used only where the server says that it has no
 * TLS at all, and never after a handshake that failed.
 */
export async function connect(spec: SourceSpec): Promise<Client> {
  const url = parseUrl(String(spec.url));
  for (const name of ["sslmode", "sslrootcert", "sslcert", "sslkey"]) {
    const value = process.env[`PG${name.toUpperCase()}`];
    if (value && !url.searchParams.has(name)) url.searchParams.set(name, value);
  }
  const isSocket = /^(?:\/|%2f)/i.test(url.searchParams.get("host") ?? url.hostname);
  const mode = isSocket
    ? "disable"
    : (url.searchParams.get("sslmode") ?? (url.searchParams.has("ssl") ? "verify-full" : "prefer"));
  url.searchParams.delete("ssl");
  try {
    if (!MODES.includes(mode)) throw new Error(`sslmode must be one of ${MODES.join(", ")}`);
    const isOptional = mode === "prefer" || mode === "allow";
    url.searchParams.set("sslmode", isOptional ? "prefer" : mode === "no-verify" ? "require" : mode);
    const config = toClientConfig(parse(url.href, { useLibpqCompat: true }));
    config.password ||= process.env.PGPASSWORD || passwordFromFile;
    return await open(config).catch((error) =>
      isOptional && messageOf(error) === "The server does not support SSL connections"
        ? open({ ...config, ssl: false })
        : Promise.reject(error),
    );
  } catch (error) {
    const isLogin = /^28/.test(codeOf(error)) || /password|SASL|authentication/i.test(messageOf(error));
    const isDatabase = /^(?:3D000|42501)$/.test(codeOf(error)) || /no such database/.test(messageOf(error));
    throw cannotConnect(spec, error, isLogin ? "password" : isDatabase ? "database" : undefined);
  }
}

const MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full", "no-verify"];

async function open(config: ClientConfig): Promise<Client> {
  const client = new Client({
    fallback_application_name: "supervise",
    connectionTimeoutMillis: CONNECT_SECONDS * SECOND,
    ...config,
  });
  // The query that is under way, or the next one, hears of a lost connection too.
  client.on("error", () => {});
  try {
    await client.connect();
    return client;
  } catch (error) {
    client.connection.stream.destroy();
    throw error;
  }
}

/** Called by pg, with where it is logging in, only if the server asks for a password. */
function passwordFromFile(login?: object): Promise<string> {
  const lookUp: (login: unknown, found: (password?: string) => void) => void = require("pgpass");
  return new Promise((resolve, reject) =>
    lookUp(login, (password) =>
      password === undefined ? reject(new Error("no password was given")) : resolve(password),
    ),
  );
}
