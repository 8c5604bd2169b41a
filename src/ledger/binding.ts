import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { statIfPresent } from "../common/files";
import type { Ledger } from "./ledger";

/** The files that a suite reads, each by all the names under which it counts as the same one. */
export interface Binding {
  source: string[];
  config: string[] | null;
}

/** Relative to the ledger, so that the whole folder can move; and absolute, so that the ledger alone can. */
export function bindingOf(
  ledger: string,
  source: string | { address: string },
  config: string | undefined,
): Binding {
  const real = (path: string): string =>
    statIfPresent(path) ? realpathSync(path) : join(real(dirname(path)), basename(path));
  const namesOf = (path: string): string[] => [
    relative(dirname(ledger), path),
    relative(dirname(real(ledger)), real(path)),
    real(path),
  ];
  return {
    source: typeof source === "string" ? namesOf(source) : [source.address],
    config: config === undefined ? null : namesOf(config),
  };
}

/** Says how a run's files differ from those that its suite is bound to, if they do. */
export function conflictWithBinding(
  ledger: Ledger,
  path: string,
  suite: string,
  given: Binding,
): string | undefined {
  const [bound] = ledger.json<Binding>(
    "json_object('source', json(source), 'config', json(config))",
    "FROM bindings WHERE suite = ?",
    suite,
  );
  const named = (names: string[]): string =>
    names.length === 1 ? String(names[0]) : resolve(dirname(path), String(names[0]));
  for (const [part, what] of [
    ["source", "database"],
    ["config", "config"],
  ] as const) {
    const [theirs, ours] = [bound?.[part], given[part]];
    if (!theirs || theirs.some((name, index) => name === ours?.[index])) continue;
    return `the ledger ${path} belongs to the ${what} ${named(theirs)}, and this run has ${ours ? named(ours) : "none"}`;
  }
  return undefined;
}

export function bind(ledger: Ledger, suite: string, { source, config }: Binding): void {
  ledger.run(
    "REPLACE INTO bindings VALUES (?, ?, ?)",
    suite,
    JSON.stringify(source),
    config && JSON.stringify(config),
  );
}
