import { COUNTS, type Count, type Entity } from "../model/rows";

/** The column names that a mapping yields. */
export const COLUMNS: Record<Entity, { needs: string[]; mayHave: string[] }> = {
  runs: { needs: ["id", "phase", "status", "started_at"], mayHave: ["finished_at", ...COUNTS] },
  engagements: { needs: ["id", "platform", "kind", "created_at"], mayHave: ["run_id", "account", "target"] },
  posts: {
    needs: ["id", "platform", "status"],
    mayHave: ["run_id", "account", "caption", "scheduled_at", "published_at", "external_id", "error"],
  },
};

export const ENTITIES = Object.keys(COLUMNS) as Entity[];

/** The kind of engagement that each of a run's counts stands for. */
export const COUNT_OF_KIND = new Map<string, Count>([
  ["comment", "comments"],
  ["reply", "replies"],
  ["follow", "follows"],
]);

export function allColumns(entity: Entity): string[] {
  return [...COLUMNS[entity].needs, ...COLUMNS[entity].mayHave];
}
