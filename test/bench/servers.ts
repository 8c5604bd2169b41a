import { strictEqual } from "node:assert";
import { resolve } from "node:path";
import Database from "better-sqlite3";
import { defaultTables } from "../../src/init/default-tables";
import { ENTITIES } from "../../src/model/columns";
import { missingServers, startServer } from "../support/server-process";
import { history } from "./data";
import { audit, CORE, scheduled } from "./jobs";
import { compare, run } from "./measure";

type Engine = "postgres" | "mysql";
type Server = Awaited<ReturnType<typeof startServer>>;
interface Source {
  db: string;
  planted: string[];
}

const BATCH = 10_000;

/** The default tables and indexes, in the types that an application on the server would choose. */
function statements(engine: Engine, what: "TABLE" | "INDEX"): string {
  return defaultTables()
    .replaceAll(" AUTOINCREMENT", "")
    .replace(/(?<=_at )TEXT/g, engine === "postgres" ? "timestamptz" : "datetime(3)")
    .replace(/(?<=(?:kind|status) )TEXT/g, "varchar(20)")
    .split(";")
    .filter((statement) => statement.includes(`CREATE ${what}`))
    .join(";");
}

/** A copy on the server of the SQLite history of that size. */
async function load(server: Server, size: number): Promise<Source> {
  const { db, planted } = await history(size);
  const { url, sql } = await server.database(statements(server.engine, "TABLE"));
  const original = new Database(db, { readonly: true });
  for (const table of ENTITIES) {
    const values = original
      .prepare(`SELECT * FROM ${table}`)
      .columns()
      // MariaDB refuses the Z of a time.
      .map(
        ({ name }) =>
          `quote(${server.engine === "mysql" && name.endsWith("_at") ? `rtrim(${name}, 'Z')` : name})`,
      );
    const batch = original
      .prepare(
        `SELECT group_concat('(' || concat_ws(',', ${values}) || ')') FROM ${table} WHERE id BETWEEN ? AND ?`,
      )
      .pluck();
    for (let first = 1; ; first += BATCH) {
      const rows = batch.get(first, first + BATCH - 1);
      if (!rows) break;
      await sql(`INSERT INTO ${table} VALUES ${rows}`);
    }
  }
  original.close();
  await sql(statements(server.engine, "INDEX"));
  await sql(server.engine === "postgres" ? "VACUUM ANALYZE" : `ANALYZE TABLE ${ENTITIES}`);
  return { db: url, planted };
}

async function measureOn(engine: Engine, title: string, others: (source: Source) => object): Promise<void> {
  if (missingServers().includes(engine)) return console.log(`\n${title} is not installed.`);
  const server = await startServer(engine);
  try {
    const [small, large] = [await load(server, 100_000), await load(server, 1_000_000)];
    compare(`${title}, \`--since all\`, 1,000,000 engagements`, 5, {
      ...others(large),
      "the three core checks, recorded": audit(large, ...CORE),
    });
    compare(`${title}, a scheduled run`, 11, {
      "100,000 engagements": scheduled(small),
      "1,000,000 engagements": scheduled(large),
    });
  } finally {
    await server.stop();
  }
}

export const postgres = (): Promise<void> =>
  measureOn("postgres", "PostgreSQL", ({ db, planted }) => {
    const job = { argv: ["psql", "-XAt", "-f", resolve("test/bench/baseline.pg.sql"), db] };
    strictEqual(run(job, { stdout: "pipe" }).stdout.trim().split("\n").length, planted.length);
    return { "baseline.pg.sql": job };
  });

export const mariadb = (): Promise<void> => measureOn("mysql", "MariaDB", () => ({}));
