import { memoize } from "../common/collections";
import { type Count, compareIds, type Run } from "../model/rows";
import { STATUSES } from "../model/statuses";
import { type Harvest, harvest, type Reading, RowReader } from "./row-reader";
import { isNoneOf, isNotBefore, isNull } from "./sqlite/filters";
import { readText } from "./values";
import type { View } from "./view";

const ENDED = [...STATUSES.runs].filter(([, status]) => status !== "running").map(([word]) => word);

/** `counts` are the claims worth reading. The actual counts stay at zero until they are tallied. */
export function readRuns(view: View, counts: Count[], reading: Reading): Harvest<Run> {
  const { db, from, now, today } = reading;
  const reader = new RowReader("runs", view, reading);
  const claim = (count: Count): Count | false => counts.includes(count) && count;
  const readPhase = memoize(readText);
  const runs: Run[] = [];
  let seen = 0;
  reader.each(
    reader.mapped([
      "id",
      "phase",
      "status",
      "started_at",
      "finished_at",
      claim("comments"),
      claim("replies"),
      claim("follows"),
      claim("posts"),
    ]),
    () => [
      isNoneOf("status", ENDED),
      isNotBefore(db, view, "started_at", from),
      ...(view.columns.has("finished_at") ? [isNotBefore(db, view, "finished_at", from)] : []),
      isNull("status"),
      isNull("started_at"),
    ],
    (rawId, rawPhase, rawStatus, started, finished, comments, replies, follows, posts) => {
      const id = reader.id(rawId);
      const startedAt = reader.pastTime("started_at", started, "required");
      if (startedAt !== null && startedAt > now) return;
      if (startedAt !== null && startedAt >= today) seen++;
      const phase = reader.required("phase", readPhase(rawPhase));
      const status = reader.status(rawStatus, STATUSES.runs);
      const finishedAt = status === "running" ? null : reader.pastTime("finished_at", finished, "optional");
      const claimed = {
        comments: reader.count("comments", comments),
        replies: reader.count("replies", replies),
        follows: reader.count("follows", follows),
        posts: reader.count("posts", posts),
      };
      if (id === null || phase === null || startedAt === null) return;
      // No run ends before it starts, whatever its row says.
      const endedAt = status === "running" ? null : Math.max(finishedAt ?? startedAt, startedAt);
      runs.push({
        id,
        phase,
        status,
        startedAt,
        endedAt,
        claimed,
        actual: { comments: 0, replies: 0, follows: 0, posts: 0 },
      });
    },
  );
  runs.sort((a, b) => a.startedAt - b.startedAt || compareIds(a.id, b.id));
  return harvest(reader, runs, seen);
}
