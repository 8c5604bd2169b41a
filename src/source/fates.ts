import { labelsOf } from "../model/finding";
import type { Id } from "../model/id";
import type { Post, RowFate, Run } from "../model/rows";
import { NO_PLATFORM } from "./posts";
import type { Reading } from "./reading";
import { RowReader, type Unchecked } from "./row-reader";

/** What became of the rows that open findings are about. Those that the window missed are read by their ids. */
export async function readFates(
  reading: Reading<"runs" | "posts">,
  read: (Run | Post)[],
  badIds: ReadonlySet<Id>,
): Promise<Map<Id, RowFate>> {
  const fates = new Map<Id, RowFate>(reading.followed[reading.entity]?.map((id) => [id, "gone"]));
  const note = (row: Unchecked<"runs"> | Unchecked<"posts">, bad: ReadonlySet<Id>): void => {
    if (row.id === null || !fates.has(row.id)) return;
    const { status } = row;
    const fate =
      "phase" in row
        ? { labels: labelsOf(row), status }
        : { labels: { platform: NO_PLATFORM, ...labelsOf(row) }, status, scheduled_at: row.scheduled_at };
    fates.set(row.id, bad.has(row.id) ? "unreadable" : fate);
  };
  for (const row of read) note(row, badIds);

  const ids = [...fates].flatMap(([id, fate]) => (fate === "gone" ? id : []));
  const reader = new RowReader(reading);
  if (ids.length > 0)
    await reader.each([{ is: "one of", column: "id", ids }], (row) =>
      note(row as Unchecked<"runs">, reader.badIds),
    );
  for (const id of badIds) if (fates.has(id)) fates.set(id, "unreadable");
  return fates;
}
