import type { Entity } from "../model/columns";
import { labelsOf } from "../model/finding";
import type { Id } from "../model/id";
import { type Post, type RowFate, type Run, rowOf } from "../model/rows";
import { maskName } from "../secrets/mask";
import { NO_PLATFORM } from "./posts";
import type { Reading } from "./reading";
import { RowReader, type Unchecked } from "./row-reader";
import type { Filter } from "./session";

/** What became of the rows that open findings are about. Those that the window missed are read by their ids. */
export async function readFates(
  reading: Reading<"runs" | "posts">,
  read: (Run | Post)[],
  badIds: ReadonlySet<Id>,
): Promise<Map<Id, RowFate>> {
  const fates = new Map<Id, RowFate>(reading.followed[reading.entity]?.map((id) => [id, "gone"]));
  // The ledger knows an id that looks like a secret only by its mask.
  const hasMasks = [...fates.keys()].some(isMasked);
  const known = (id: Id): Id => (hasMasks && typeof id === "string" ? maskedId(reading.entity, id) : id);
  const note = (row: Unchecked<"runs"> | Unchecked<"posts">, bad: ReadonlySet<Id>): void => {
    if (row.id === null || !fates.has(known(row.id))) return;
    const { status } = row;
    const fate =
      "phase" in row
        ? { labels: labelsOf(row), status }
        : { labels: { platform: NO_PLATFORM, ...labelsOf(row) }, status, scheduled_at: row.scheduled_at };
    fates.set(known(row.id), bad.has(row.id) ? "unreadable" : fate);
  };
  for (const row of read) note(row, badIds);

  const ids = [...fates].flatMap(([id, fate]) => (fate === "gone" ? id : []));
  const reader = new RowReader(reading);
  const filters: Filter[] | undefined = ids.some(isMasked)
    ? undefined
    : [{ is: "one of", column: "id", ids }];
  if (ids.length > 0) await reader.each(filters, (row) => note(row as Unchecked<"runs">, reader.badIds));
  for (const id of Array.from(badIds, known)) if (fates.has(id)) fates.set(id, "unreadable");
  return fates;
}

function isMasked(id: Id): boolean {
  return String(id).includes("[masked");
}

/** As it stands in a stored target, whose mask has a digest of the whole. */
function maskedId(entity: Entity, id: string): string {
  return rowOf(maskName(`${entity.slice(0, -1)}/${id}`))?.id ?? id;
}
