import { firstTime, isAmong } from "./dialect";
import type { Draft } from "./draft";
import { firstThat } from "./evidence";
import { kindIn } from "./meanings";
import { CLUES, KIND_WORDS, LOG_WORDS } from "./synonyms";
import { type Field, isNamed, lookUp } from "./tables";

/** Such as followedat and followtime. */
export function timesOf(kind: string): string[] {
  return (KIND_WORDS[kind] ?? []).flatMap((word) => ["at", "on", "time", "date"].map((end) => word + end));
}

/** When it was done, and whether it went well. A row with no such time is still to be done. */
export async function takeOutcome(draft: Draft, kinds: string[]): Promise<void> {
  const { table, evidence } = draft;
  const stamps = draft.fields.has("kind") ? [] : lookUp(table, kinds.flatMap(timesOf));
  // A log's only time is that of its rows, in whatever language it is named.
  const typed = table.fields.filter(({ type }) => /time/.test(type));
  const only = isNamed(table, LOG_WORDS) && typed.length === 1 ? typed : [];
  const time = await draft.take("created_at", evidence.holdsTimes, [
    ...stamps,
    ...draft.named("created_at"),
    ...only,
  ]);
  if (!time) return;
  // Where a row has a time for each step, its status tells only of the last.
  if (!stamps.includes(time) || kindIn(table.name) === kinds[0]) await takeStatus(draft);
  const changed = await firstThat(lookUp(table, [...CLUES.triedAt, ...CLUES.updatedAt]), evidence.holdsTimes);
  if (isTimeOfWriting(time)) {
    // Rows that wait their turn are made in batches, so their last change is nearer to when they were done.
    const waits = [...draft.meanings.keys()].some((word) => /^(?:pending|queued|approved|draft)/.test(word));
    if (waits && changed) await draft.take("created_at", undefined, [changed]);
    return;
  }
  const isUntimed = (await draft.sample([time.sql], "failed")).some(([value]) => value === null);
  const tried = changed ?? (await firstThat(lookUp(table, ["schedul*"]), evidence.holdsTimes));
  const status = draft.fields.get("status");
  if (isUntimed && tried && status) {
    const failed = isAmong(evidence.engine, status.sql, draft.wordsMeaning("failed"));
    draft.columns.set("created_at", firstTime(evidence.engine, time, tried));
    draft.conditions.push(`(${time.sql} IS NOT NULL OR ${failed})`);
  } else {
    if (isUntimed) draft.doubts.push(`failures in ${table.sql} have no time, so they are left out`);
    draft.conditions.push(`${time.sql} IS NOT NULL`);
  }
}

export function isTimeOfWriting(time: Field | undefined): boolean {
  return time !== undefined && lookUp(time.table, CLUES.createdAt).includes(time);
}

async function takeStatus(draft: Draft): Promise<void> {
  await draft.take("error");
  await draft.takeStatus();
  // A status with no word that we know is about something else, such as the mood of a comment.
  if (draft.meanings.size > 0 && ![...draft.meanings.values()].some(Boolean)) {
    draft.drop("status");
    draft.meanings.clear();
  }
  const done = await draft.flag([...CLUES.posted, "replied"]);
  if (done && !draft.columns.has("status")) draft.conditions.push(`${done} IS TRUE`);
}
