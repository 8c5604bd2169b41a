import { Lane } from "../model/lane";
import type { Rows } from "../model/rows";
import type { Reader } from "../reader/jobs";
import { unreadable } from "../source/session";
import type { Snapshot } from "../source/snapshot";
import { sourceRequest } from "./needs";
import type { Plan } from "./plan";
import type { Recollection } from "./recall";
import { windowStart } from "./recall";

export type Evidence = Rows & Pick<Snapshot, "seen" | "available" | "fates">;

/** Rejects where the source or a mapping cannot be read. A custom check fails alone. */
export async function readEvidence(plan: Plan, recollection: Recollection, read: Reader): Promise<Evidence> {
  const { source, suite, checks } = plan;
  if (
    suite.judges.every((entity) => source.mappings[entity] === false) &&
    !checks.some(({ check }) => check.sql)
  ) {
    throw unreadable(
      `${source.configName} sets ${suite.judges.join(", ")} to false, so nothing can be checked; mend [source]`,
    );
  }
  const snapshot = await read({ name: "snapshot", source, input: sourceRequest(plan, recollection) });
  const selected: Rows["selected"] = new Map();
  for (const { name, sql } of checks.map(({ check }) => check)) {
    if (sql)
      selected.set(
        name,
        await read({
          name: "custom",
          source,
          input: { name, sql, now: plan.now, from: windowStart(plan, recollection, name) },
        }).catch((error: Error) => error),
      );
  }
  if (!recollection.failure) snapshot.available.add("ledger");
  return {
    ...snapshot,
    lanes: snapshot.lanes.map((lane) => new Lane(lane)),
    badColumns: snapshot.badColumns.filter(({ entity }) => suite.judges.includes(entity)),
    unsettledEffects: recollection.unsettledEffects,
    selected,
  };
}
