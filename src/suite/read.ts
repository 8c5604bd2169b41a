import type { Finding } from "../model/check";
import type { Reader } from "../reader/reader";
import type { Snapshot } from "../source/snapshot";
import { unreadable } from "../source/sqlite/connection";
import { sourceRequest } from "./needs";
import type { Plan } from "./plan";
import type { Memory } from "./recall";

export interface Evidence extends Snapshot {
  /** Each custom check's findings, or what stopped it. */
  custom: Map<string, Finding[] | Error>;
}

/** Rejects where the source or a mapping cannot be read. A custom check fails alone. */
export async function readSource(plan: Plan, memory: Memory, read: Reader): Promise<Evidence> {
  const { source, suite } = plan;
  if (suite.judges.every((entity) => source.mappings[entity] === false) && plan.custom.length === 0) {
    throw unreadable(
      `${source.configName} sets ${suite.judges.join(", ")} to false, so nothing can be checked; mend [source]`,
    );
  }
  const snapshot = await read({ name: "snapshot", source, input: sourceRequest(plan, memory) });
  const custom: Evidence["custom"] = new Map();
  for (const input of plan.custom) {
    custom.set(input.name, await read({ name: "custom", source, input }).catch((error: Error) => error));
  }
  return { ...snapshot, custom };
}
