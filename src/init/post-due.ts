import { formatDuration, MINUTE } from "../time/duration";
import { concat } from "./dialect";
import type { Draft } from "./draft";
import { firstThat, isMost, timeOf } from "./evidence";
import { CLUES } from "./synonyms";
import { type Field, lookUp } from "./tables";

/** How soon after its time a working automation sends a post. */
const PROMPT = 10 * MINUTE;
/** Zones differ by multiples of this. */
const ZONE_STEP = 30 * MINUTE;

/** By its name, as a day beside a time of day, or else by how the rows behave. */
export async function takeDueTime(draft: Draft): Promise<void> {
  const { evidence } = draft;
  if (await draft.take("scheduled_at", evidence.holdsTimes)) return;
  const holds = (pattern: RegExp) => async (field: Field) => {
    const values = await evidence.values(field);
    return values.length > 0 && values.every((value) => pattern.test(value));
  };
  const day = await firstThat(draft.named("scheduled_at"), holds(/^\d{4}-\d\d-\d\d$/));
  const clock = await firstThat(draft.named("scheduled_at"), holds(/^\d\d:\d\d(?::\d\d)?$/));
  if (day && clock) {
    await draft.take("scheduled_at", undefined, [day]);
    const both = concat(evidence.engine, [day.sql, "' '", clock.sql]);
    draft.columns.set(
      "scheduled_at",
      `CASE WHEN ${day.sql} IS NOT NULL AND ${clock.sql} IS NOT NULL THEN ${both} END`,
    );
  } else await draft.take("scheduled_at", (field) => actsAsDueTime(draft, field), draft.table.fields);
}

/** Posts go out just after it, and on a waiting one it lies beyond all that has happened. */
async function actsAsDueTime(draft: Draft, field: Field): Promise<boolean> {
  const sent = draft.fields.get("published_at");
  const past = lookUp(draft.table, [...CLUES.createdAt, ...CLUES.updatedAt]);
  if (!sent || past.includes(field) || !(await draft.evidence.holdsTimes(field))) return false;
  const rows = (await draft.sample([field, sent, ...past].map(({ sql }) => sql))).map((row) =>
    row.map(timeOf),
  );
  const gaps = gapsIn(rows);
  const latest = Math.max(...rows.flatMap(([, ...times]) => times.filter(Number.isFinite)));
  const isPlan = rows.some(([due = 0]) => due > latest + PROMPT);
  return isPlan && gaps.length > 0 && isMost(gaps, (gap) => gap >= 0 && gap <= PROMPT);
}

/** Holds the due time against the rows, once their statuses are known. */
export async function reviewDueTime(draft: Draft): Promise<void> {
  const [due, sent] = [draft.columns.get("scheduled_at"), draft.columns.get("published_at")];
  if (!due) return takePlannedPublishing(draft);
  const rows = sent ? await draft.sample([due, sent], "published") : [];
  const gaps = gapsIn(rows.map((row) => row.map(timeOf)));
  const offset = Math.floor(((gaps[0] ?? 0) + MINUTE) / ZONE_STEP) * ZONE_STEP;
  const isSteady = gaps.length >= 3 && gaps.every((gap) => gap - offset >= -MINUTE && gap - offset <= PROMPT);
  if (offset === 0 || !isSteady) return;
  draft.doubts.push(
    `${draft.fields.get("scheduled_at")?.sql} is always ${formatDuration(Math.abs(offset))} from when a post goes out, so it seems to be in another zone; set source.timezone, and map it as scheduled_at`,
  );
  draft.drop("scheduled_at");
}

/** Some schemas keep the plan in the column for when a post went out. A feed's own date is older than its row. */
async function takePlannedPublishing(draft: Draft): Promise<void> {
  const [created] = lookUp(draft.table, CLUES.createdAt);
  const isPlan = async (field: Field): Promise<boolean> => {
    const rows = created ? await draft.sample([field.sql, created.sql], "scheduled") : [];
    return rows.length > 0 && rows.every(([time, made]) => timeOf(time) > timeOf(made));
  };
  await draft.take("scheduled_at", isPlan, draft.named("published_at"));
}

function gapsIn(rows: number[][]): number[] {
  return rows.map(([due = Number.NaN, sent = Number.NaN]) => sent - due).filter(Number.isFinite);
}
