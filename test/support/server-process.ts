import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createConnection } from "mysql2/promise";
import { Client } from "pg";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const FOLDERS = [
  ...process.env.PATH.split(":"),
  "/usr/sbin",
  ...(existsSync(DEBIAN_POSTGRES)
    ? readdirSync(DEBIAN_POSTGRES).map((version) => `${DEBIAN_POSTGRES}/${version}/bin`)
    : []),
];
const find = (program) => FOLDERS.map((folder) => join(folder, program)).find((path) => existsSync(path));

/** Neither server will run as root. */
const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
export const PASSWORD = "s3cret/pass#word";

// Both keep a zone of their own, which must make no difference.
const ENGINES = {
  postgres: {
    program: "initdb",
    start(dir, port) {
      const options = { ...NOBODY, cwd: dir, stdio: "ignore" };
      const bin = join(
        spawnSync("readlink", ["-f", find("initdb")], { encoding: "utf8" }).stdout.trim(),
        "..",
      );
      const script = `echo '${PASSWORD}' > pw; ${bin}/initdb -D data -U admin --pwfile pw -A scram-sha-256 -E UTF8 --no-locale --no-sync`;
      execFileSync("sh", ["-c", script], options);
      const settings = [
        "listen_addresses=127.0.0.1",
        `port=${port}`,
        `unix_socket_directories=${dir}`,
        "fsync=off",
        "TimeZone=Pacific/Auckland",
      ];
      return spawn(
        `${bin}/postgres`,
        ["-D", "data", ...settings.flatMap((setting) => ["-c", setting])],
        options,
      );
    },
    async connect(port, database = "postgres") {
      const client = new Client({ host: "127.0.0.1", port, user: "admin", password: PASSWORD, database });
      await client.on("error", () => {}).connect();
      return { sql: async (text) => [await client.query(text)].flat().at(-1).rows, end: () => client.end() };
    },
  },
  mysql: {
    program: "mariadbd",
    start(dir, port) {
      const options = { ...NOBODY, cwd: dir, stdio: "ignore" };
      const common = [
        "--no-defaults",
        `--datadir=${dir}/data`,
        "--innodb-log-file-size=8M",
        "--innodb-flush-log-at-trx-commit=0",
      ];
      execFileSync(find("mariadb-install-db"), [...common, "--skip-test-db"], options);
      const admin = `CREATE USER admin@'127.0.0.1' IDENTIFIED BY '${PASSWORD}';\nGRANT ALL ON *.* TO admin@'127.0.0.1' WITH GRANT OPTION;`;
      execFileSync("sh", ["-c", 'echo "$0" > init.sql', admin], options);
      const settings = [
        `--port=${port}`,
        "--bind-address=127.0.0.1",
        `--socket=${dir}/socket`,
        `--init-file=${dir}/init.sql`,
        "--skip-name-resolve",
      ];
      return spawn(
        find("mariadbd"),
        [...common, ...settings, "--default-time-zone=+12:00", "--character-set-server=utf8mb4"],
        options,
      );
    },
    async connect(port, database) {
      const connection = await createConnection({
        host: "127.0.0.1",
        port,
        user: "admin",
        password: PASSWORD,
        database,
        multipleStatements: true,
      });
      connection.on("error", () => {});
      return { sql: async (text) => (await connection.query(text))[0], end: () => connection.end() };
    },
  },
};

export const missingServers = () => Object.keys(ENGINES).filter((engine) => !find(ENGINES[engine].program));

export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Starts a real server on loopback, in a temporary folder. */
export async function startServer(engine) {
  const dir = mkdtempSync(join(tmpdir(), `supervise-${engine}-`));
  if (NOBODY.uid) chownSync(dir, NOBODY.uid, NOBODY.gid);
  const port = await freePort();
  const connections = [];
  const connect = async (database) =>
    connections[connections.push(await ENGINES[engine].connect(port, database)) - 1];
  let child = null;
  const isRunning = () => child?.exitCode === null && child.signalCode === null;
  const stop = async () => {
    await Promise.allSettled(connections.map(({ end }) => end()));
    if (isRunning() && child.kill(engine === "postgres" ? "SIGQUIT" : "SIGKILL")) await once(child, "exit");
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  };

  let admin = null;
  try {
    child = ENGINES[engine].start(dir, port);
    for (const deadline = Date.now() + 60_000; !admin; await sleep(100)) {
      admin = await connect().catch((error) => {
        if (!isRunning() || Date.now() > deadline) throw error;
      });
    }
  } catch (error) {
    // The caller never gets a server that it could stop.
    await stop();
    throw error;
  }
  return {
    engine,
    port,
    /** A new database with this content: its `name`, its `url`, and `sql` to run more as its owner. */
    async database(content = "SELECT 1") {
      const name = `app${connections.length}`;
      await admin.sql(`CREATE DATABASE ${name}`);
      const { sql } = await connect(name);
      await sql(content);
      return {
        name,
        sql,
        url: `${engine}://admin:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}/${name}`,
      };
    },
    stop,
  };
}
