import { invalid } from "../common/errors";
import type { Engine } from "./session";

const ENGINES: Record<string, Engine> = {
  postgres: "postgres",
  postgresql: "postgres",
  mysql: "mysql",
  mariadb: "mysql",
};
const DEFAULT_PORTS = { postgres: "5432", mysql: "3306", sqlite: "" };
/** SQLAlchemy adds its driver to the scheme, as in postgresql+psycopg2. */
const SCHEME = /^([a-z][a-z\d]+)(?:\+\w+)?:\/\//i;
const SECRET_PARAMETERS = ["password", "sslpassword"];

/** Where the engine's own programs look for a password. */
export const PASSWORD_PLACES: Record<Engine, string> = {
  postgres: "~/.pgpass or PGPASSWORD",
  mysql: "~/.my.cnf, under [client], or MYSQL_PWD",
  sqlite: "",
};

export function isUrl(db: string): boolean {
  return SCHEME.test(db);
}

export function engineOf(db: string): Engine {
  const scheme = SCHEME.exec(db)?.[1]?.toLowerCase();
  if (scheme === undefined) return "sqlite";
  if (Object.hasOwn(ENGINES, scheme)) return ENGINES[scheme] as Engine;
  throw invalid(
    `a database cannot be at a ${scheme}:// URL; give a SQLite file's path, or a postgres://, mysql:// or mariadb:// URL`,
  );
}

/** No error repeats the URL, which may hold a password. */
export function parseUrl(db: string): URL {
  // A socket's URL may have a user and no host, which URL refuses.
  const text = db.replace(SCHEME, `${engineOf(db)}://`).replace(/@\/(?=[^@]*$)/, "@localhost/");
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // An unescaped #, / or ? in the password leaves the rest of it, and the @, behind the host.
  const isCut =
    url &&
    (url.hash !== "" ||
      url.pathname.includes("@") ||
      /^[^=]*@/.test(url.search) ||
      /%(?![\da-f]{2})/i.test(text));
  if (url && !isCut) return url;
  throw invalid(
    `the database's URL is not valid; write ${engineOf(db)}://USER:PASSWORD@HOST:PORT/DATABASE, with any of # / ? % in the password percent-encoded`,
  );
}

export function hasPassword(db: string): boolean {
  if (!isUrl(db)) return false;
  const { password, searchParams } = parseUrl(db);
  return password !== "" || SECRET_PARAMETERS.some((name) => searchParams.has(name));
}

/** Fit to print or to write down. A path stays as it is. */
export function withoutPassword(db: string): string {
  if (!hasPassword(db)) return db;
  const url = parseUrl(db);
  url.password = "";
  for (const name of SECRET_PARAMETERS) if (url.searchParams.has(name)) url.searchParams.delete(name);
  return url.href;
}

/** The same for every URL of one database, whoever logs in. */
export function addressOf(db: string): string {
  const { protocol, hostname, port, pathname, searchParams } = parseUrl(db);
  const host = searchParams.get("host") ?? searchParams.get("socket") ?? hostname.toLowerCase();
  const place = /^(?:|127\.0\.0\.1|\[::1\])$/.test(host) ? "localhost" : host;
  const schema = searchParams.has("schema") ? `?schema=${searchParams.get("schema")}` : "";
  return `${protocol}//${place}:${searchParams.get("port") ?? (port || DEFAULT_PORTS[engineOf(db)])}${pathname}${schema}`;
}
