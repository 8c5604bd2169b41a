import { compareIds } from "../model/id";
import type { Post } from "../model/rows";
import { wordsFor } from "../model/statuses";
import type { Reading } from "./reading";
import type { RowReader } from "./row-reader";
import type { Filter } from "./session";

/** A failed post must be reported even where its platform is not known. */
export const NO_PLATFORM = "unknown";

/** The posts that are queued or failed and, if a check wants them, those published in the window. */
export async function readPosts(
  reader: RowReader<"posts">,
  { view, vocabulary, wanted, from }: Reading,
): Promise<Post[]> {
  const wantsPublished = wanted.has("posts.published_at") || wanted.has("posts.caption");
  const times = ["published_at", "scheduled_at"].filter(
    (column) => wantsPublished && view.columns.has(column),
  );
  const filters: Filter[] = [
    { is: "none of", column: "status", words: wordsFor(vocabulary, ["draft", "published", "cancelled"]) },
    { is: "null", columns: ["status"] },
    ...times.map((column): Filter => ({ is: "not before", column, time: from })),
  ];
  if (times.length > 0) filters.push({ is: "null", columns: times });
  const posts: Post[] = [];
  await reader.each(wantsPublished && !Number.isFinite(from) ? undefined : filters, (row) => {
    if (row.id === null || row.status === null || row.status === "draft" || row.status === "cancelled")
      return;
    row.platform ??= NO_PLATFORM;
    row.caption &&= row.caption.replaceAll("\r\n", "\n");
    row.published_at = row.status === "published" ? (row.published_at ?? row.scheduled_at) : null;
    posts.push(row as Post);
  });
  return posts.sort((a, b) => compareIds(a.id, b.id));
}
