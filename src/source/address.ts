import { isAbsolute } from "node:path";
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
/** Other drivers' ways to name a server, and a mistyped URL. Taken for a path, one would be printed whole. */
const OTHER_FORM =
  /^(?![/.~]|[a-z]:\\)(?:.*:\/\/|\W*(?:postgres|mysql|mariadb)\w*:|.*\b(?:password|pwd)\s*=|[^/]*:.*@)/is;
const SECRET_PARAMETER = /pass(?!file)|pwd|secret|token/i;
/** The parameters that name a file, on either engine. */
const FILE_PARAMETER = /^(?:ssl[_-]?(?:rootcert|ca|cert|key)|server[_-]?public[_-]?key[_-]?path)$/i;

/** Where the engine's own programs look for a password. */
export const PASSWORD_PLACES: Record<Engine, string> = {
  postgres: "~/.pgpass or PGPASSWORD",
  mysql: "~/.my.cnf, under [client], or MYSQL_PWD",
  sqlite: "",
};

/** True for all that is meant for a server, even in a form that engineOf refuses. */
export function isUrl(db: string): boolean {
  return OTHER_FORM.test(db);
}

export function engineOf(db: string): Engine {
  if (!isUrl(db)) return "sqlite";
  const scheme = SCHEME.exec(db)?.[1]?.toLowerCase() ?? "";
  if (Object.hasOwn(ENGINES, scheme)) return ENGINES[scheme] as Engine;
  const form = scheme ? `at a ${scheme}:// URL` : "named by this kind of connection string";
  throw invalid(
    `a database cannot be ${form}; give a SQLite file's path, or a URL that begins with postgres://, mysql:// or mariadb://`,
  );
}

/** No error repeats the URL, which may hold a password. */
export function parseUrl(db: string): URL {
  // A socket's URL may have a user and no host, which URL refuses.
  const text = db.replace(SCHEME, `${engineOf(db)}://`).replace(/@\/(?=[^@]*$)/, "@localhost/");
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && !cutsPassword(url) && canDecode(text)) return url;
  throw invalid(
    `the database's URL is not valid; write ${engineOf(db)}://USER:PASSWORD@HOST:PORT/DATABASE, with any of # / ? % & in the password percent-encoded`,
  );
}

/** An unescaped #, /, ? or & in the password leaves the rest of it where it would be printed. */
function cutsPassword({ hash, pathname, search }: URL): boolean {
  const hasBareWord = /[?&][^=&]+(?:&|$)/.test(search);
  return hash !== "" || hasBareWord || (pathname || search).includes("@") || /^[^=]*@/.test(search);
}

function canDecode(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

function secretParameters(url: URL): string[] {
  return [...url.searchParams.keys()].filter((name) => SECRET_PARAMETER.test(name));
}

export function hasPassword(db: string): boolean {
  if (!isUrl(db)) return false;
  const url = parseUrl(db);
  return url.password !== "" || secretParameters(url).length > 0;
}

/** Left as it is, a certificate's relative path would depend on the folder in which a run starts. */
export function withFilesLocated(db: string, locate: (file: string) => string): string {
  // parseUrl would refuse a mistyped URL here, even for a command that reads only the ledger.
  const relative = [...new URLSearchParams(db.split("?")[1])].filter(
    ([name, file]) => FILE_PARAMETER.test(name) && file !== "" && !isAbsolute(file),
  );
  if (relative.length === 0) return db;
  const url = parseUrl(db);
  for (const [name, file] of relative) url.searchParams.set(name, locate(file));
  return url.href;
}

/** Fit to print or to write down. A path stays as it is. */
export function withoutPassword(db: string): string {
  if (!hasPassword(db)) return db;
  const url = parseUrl(db);
  url.password = "";
  for (const name of secretParameters(url)) url.searchParams.delete(name);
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
