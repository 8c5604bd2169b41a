import { groupBy } from "../common/collections";
import { besideText, firstTime } from "./dialect";
import type { Draft } from "./draft";
import { firstThat, isMost, wordOf } from "./evidence";
import { CLUES, LOG_WORDS } from "./synonyms";
import { type Field, isNamed, lookUp } from "./tables";

// A name only suggests that a column shows a post went out. One that the automation never fills would make
// every post look unconfirmed, so each is held against the rows.

export function mayBeExternalId(field: Field): boolean {
  return !field.isPrimary && !field.table.links.some(({ from }) => from === field);
}

/** Each platform may have a column of its own for the id, and some platforms give none. */
export async function takeExternalId(draft: Draft): Promise<void> {
  const named = draft.fields.get("external_id");
  const platform = draft.columns.get("platform") ?? "NULL";
  if (!named) return;
  const fields: Field[] = [];
  for (const field of new Set(draft.named("external_id").filter(mayBeExternalId)))
    if (!(await isSetBeforehand(draft, field))) fields.push(field);
  const rows = await draft.sample([platform, ...fields.map(({ sql }) => sql)], "published");
  const used = new Set(rows.flatMap(([, ...ids]) => fields[ids.findIndex(wordOf)] ?? []));
  const ids = rows.length > 0 ? fields.filter((field) => used.has(field)) : fields.slice(0, 1);
  const isGivenEverywhere = [...groupBy(rows, ([name]) => wordOf(name)).values()].every(
    (posts) => posts.length < 2 || isMost(posts, ([, ...values]) => values.some(wordOf)),
  );
  draft.drop("external_id");
  if (!isGivenEverywhere) {
    draft.doubts.push(`${named.sql} is not taken for external_id, as it does not show which posts went out`);
    return;
  }
  await draft.take("external_id", undefined, ids);
  const filled = ids.map(({ sql }) => `NULLIF(${besideText(draft.evidence.engine, sql)}, '')`);
  if (ids.length > 1) draft.columns.set("external_id", `COALESCE(${filled.join(", ")})`);
}

/** The time that published posts have and queued ones lack, whether on the post or on its last try. */
export async function takePublishedTime(draft: Draft): Promise<void> {
  const { table, evidence } = draft;
  const logs = [...draft.joins.keys()].filter((each) => isNamed(each, LOG_WORDS));
  const fields = [
    ...draft.named("published_at"),
    ...lookUp(table, CLUES.endedAt),
    ...logs.flatMap((log) => lookUp(log, [...CLUES.endedAt, ...CLUES.createdAt])),
  ];
  const isProof = async (field: Field): Promise<boolean> =>
    (await evidence.holdsTimes(field)) &&
    isMost(await draft.sample([field.sql], "published"), ([time]) => wordOf(time) !== "") &&
    !(await isSetBeforehand(draft, field));
  draft.drop("published_at");
  await draft.take("published_at", isProof, fields);
}

/** With no time of publishing, the due time serves. But it may be cleared, or never set for a post sent at once. */
export async function standInForPublishedTime(draft: Draft): Promise<void> {
  const { table, evidence, columns } = draft;
  const due = draft.fields.get("scheduled_at");
  if (columns.has("published_at")) return;
  if (!due) {
    // Where no row ever waits, each is written as its post goes out.
    if (draft.wordsMeaning("draft", "scheduled").length === 0)
      await draft.take("published_at", evidence.holdsTimes, lookUp(table, CLUES.createdAt));
    return;
  }
  const isKept = (await draft.sample([due.sql], "published")).every(([time]) => wordOf(time));
  if (isKept || columns.get("scheduled_at") !== due.sql) return;
  const fields = lookUp(table, [...CLUES.updatedAt, ...CLUES.createdAt]);
  const other = await firstThat(fields, evidence.holdsTimes);
  if (other) columns.set("published_at", firstTime(evidence.engine, due, other));
}

/** What most queued posts already have, such as the id of an image, does not show that one went out. */
async function isSetBeforehand(draft: Draft, field: Field): Promise<boolean> {
  return !isMost(await draft.sample([field.sql], "scheduled"), ([value]) => !wordOf(value));
}
