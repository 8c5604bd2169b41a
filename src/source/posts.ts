import { compareIds, type Post } from "../model/rows";
import { STATUSES } from "../model/statuses";
import { type Harvest, harvest, type Reading, RowReader } from "./row-reader";
import { isNoneOf, isNotBefore, isNull } from "./sqlite/filters";
import { readText } from "./values";
import { countRows, type View } from "./view";

const SETTLED = [...STATUSES.posts]
  .filter(([, status]) => status === "draft" || status === "published" || status === "cancelled")
  .map(([word]) => word);

export function readPosts(view: View, reading: Reading): Harvest<Post> {
  const { db, from, now, wants } = reading;
  const wantsPublished = wants("posts.published_at") || wants("posts.caption");
  const times = wantsPublished
    ? ["published_at", "scheduled_at"].filter((time) => view.columns.has(time))
    : [];
  // Unless published posts are wanted, all of history holds no more to read than any window does.
  const reader = new RowReader("posts", view, wantsPublished ? reading : { ...reading, from: now });
  const posts: Post[] = [];
  reader.each(
    reader.mapped([
      "id",
      "platform",
      "account",
      "status",
      wants("posts.caption") && "caption",
      "scheduled_at",
      "published_at",
      "external_id",
      "error",
    ]),
    () => [
      isNoneOf("status", SETTLED),
      isNull("status"),
      ...times.map((time) => isNotBefore(db, view, time, from)),
      ...(times.length > 0 ? [isNull(...times)] : []),
    ],
    (rawId, platform, account, rawStatus, caption, scheduled, published, externalId, error) => {
      const id = reader.id(rawId);
      const status = reader.status(rawStatus, STATUSES.posts);
      if (id === null || status === null || status === "draft" || status === "cancelled") return;
      const scheduledAt = reader.time("scheduled_at", scheduled);
      posts.push({
        id,
        // A failed post must be reported even where its platform is not known.
        platform: reader.required("platform", reader.fold(platform)) ?? "unknown",
        account: reader.fold(account),
        status,
        caption: readText(caption)?.replace(/\r\n/g, "\n") ?? null,
        scheduledAt,
        publishedAt:
          status === "published"
            ? (reader.pastTime("published_at", published, "optional") ?? scheduledAt)
            : null,
        externalId: readText(externalId),
        error: status === "failed" ? readText(error) : null,
      });
    },
  );
  posts.sort((a, b) => compareIds(a.id, b.id));
  return harvest(reader, posts, countRows(db, view));
}
