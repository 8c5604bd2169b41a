import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { file } from "./data";
import { END } from "./history";

export const BIN = resolve("bin/supervise.js");
export const NOW = new Date(END).toISOString();

const MOST_ROUNDS = Number(process.env.BENCH_ROUNDS ?? Number.POSITIVE_INFINITY);

// NODE_EXTRA_CA_CERTS slows every start of Node, which would flatter the ratios.
export const ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_EXTRA_CA_CERTS|SUPERVISE_)/.test(name)),
);

/** The command, on a ledger that `before` makes fresh for each run. */
export function command(...args) {
  const ledger = file("scratch.checks.db");
  return {
    argv: [process.execPath, BIN, "--timezone", "UTC", "--ledger", ledger, ...args],
    ledger,
    before: () => rmSync(ledger, { force: true }),
  };
}

/** Runs a job, perhaps under a measuring program, whose last line on standard error is returned. */
export function run({ argv, before }, { under = [], stdout = "ignore" } = {}) {
  before?.();
  const [program, ...args] = [...under, ...argv];
  const result = spawnSync(program, args, {
    env: ENV,
    stdio: ["ignore", stdout, "pipe"],
    encoding: "utf8",
    maxBuffer: 2 ** 29,
  });
  if (result.status !== 0 && result.status !== 1) {
    throw new Error(
      `${argv.join(" ")} failed: ${result.error ?? result.stderr}\nThe benchmark needs bash, GNU time, sqlite3 and psql.`,
    );
  }
  return { stdout: result.stdout, figures: result.stderr.trim().split("\n").at(-1).split(" ").map(Number) };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Prints whole-process medians of alternating runs, each against the first job. */
export function compare(title, rounds, jobs) {
  const timed = { under: ["bash", "-c", 'LC_NUMERIC=C TIMEFORMAT="%3U %3S %3R"; time "$@"', "bash"] };
  const samples = Object.values(jobs).map((job) => ({
    job,
    memory: run(job, { under: ["time", "-f", "%M"] }).figures[0] / 1024,
    cpu: [],
    wall: [],
  }));
  for (let round = 0; round < Math.min(rounds, MOST_ROUNDS); round++) {
    for (const { job, cpu, wall } of samples) {
      const [user, system, real] = run(job, timed).figures;
      cpu.push(1000 * (user + system));
      wall.push(1000 * real);
    }
  }
  const rows = samples.map(({ cpu, wall, memory }) => [median(cpu), median(wall), memory]);
  const cells = (row) =>
    row.map(
      (value, column) =>
        `${value.toFixed(0)} ${column < 2 ? "ms" : "MiB"} (${(value / rows[0][column]).toFixed(2)}×)`,
    );
  printTable(
    [title, "CPU", "wall", "peak memory"],
    Object.keys(jobs).map((name, index) => [name, ...cells(rows[index])]),
  );
}

export function printTable(header, rows) {
  console.log(
    `\n${[header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n")}`,
  );
}
