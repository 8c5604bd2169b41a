import { isAmong } from "./dialect";
import { Draft } from "./draft";
import { type Evidence, firstThat } from "./evidence";
import { kindIn } from "./meanings";
import { takePostStatus } from "./post-status";
import { CLUES, LOG_WORDS, TABLE_WORDS } from "./synonyms";
import { type Field, isNamed, type Link, lookUp, type Table } from "./tables";

/** Every table that may hold posts, alone or as a row per account under another that does. */
export async function guessPosts(tables: Table[], evidence: Evidence): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const table of tables.filter(mayHoldPosts)) {
    const parent = table.links.find(({ to }) => tables.includes(to.table) && isPostTable(to.table, evidence));
    const draft = await draftOf(table, parent, tables, evidence);
    if (draft) drafts.push(draft);
  }
  return drafts;
}

function mayHoldPosts(table: Table): boolean {
  return !kindIn(table.name) && lookUp(table, CLUES.answered).length === 0;
}

function isPostTable(table: Table, evidence: Evidence): boolean {
  const draft = new Draft("posts", table, evidence);
  const has = (column: string): boolean => draft.named(column).length > 0;
  return has("scheduled_at") ? has("caption") || isNamed(table, TABLE_WORDS.posts) : has("caption");
}

async function draftOf(
  table: Table,
  parent: Link | undefined,
  tables: Table[],
  evidence: Evidence,
): Promise<Draft | undefined> {
  const draft = new Draft("posts", table, evidence);
  const owns = (column: string): boolean => draft.named(column, [table]).length > 0;
  const isLog = isNamed(table, LOG_WORDS);
  const isWhole = owns("caption") && owns("scheduled_at");
  if (parent && !isWhole) {
    const tellsOutcome = ["scheduled_at", "published_at", "external_id"].some(owns);
    if (isLog || !(tellsOutcome || (owns("status") && namesAccount(draft)))) return undefined;
    draft.parent = parent;
    draft.join(parent);
  }
  const marks = ["scheduled_at", "published_at", "external_id"].filter(
    (name) => draft.named(name).length > 0,
  );
  const hasCaption = draft.named("caption").length > 0;
  const isNamedSo = draft.tables.some((each) => isNamed(each, TABLE_WORDS.posts));
  const isShaped = isNamedSo
    ? marks.length > 0 || (owns("status") && (hasCaption || owns("platform")))
    : hasCaption && marks.length > 0;
  if (!isShaped) return undefined;

  const isOwnId = async (field: Field): Promise<boolean> =>
    !field.isPrimary && !field.table.links.some(({ from }) => from === field);
  const due = await draft.take("scheduled_at", evidence.holdsTimes);
  await draft.take("published_at", evidence.holdsTimes);
  await draft.take("caption", evidence.holdsProse);
  await draft.take("external_id", isOwnId);
  await draft.take("error", undefined, draft.named("error", [table]));
  await draft.take("attempts");
  await draft.takePlatform();
  await draft.takeAccount(["profile"]);
  if (!draft.columns.has("account"))
    await draft.take("account", undefined, lookUp(table, [...CLUES.handle, "user", "userid"]));
  draft.takeId(due);
  await takePostStatus(draft, tables);
  await draft.skipIgnoredRows();
  const enabled = await draft.flag(CLUES.enabled);
  if (enabled) draft.conditions.push(`${enabled} IS NOT FALSE`);
  await skipEngagements(draft);

  const weights = [
    draft.fields.size,
    due ? 3 : 0,
    isNamedSo ? 2 : 0,
    draft.fields.has("status") ? 2 : 0,
    draft.parent ? 2 : 0,
    isLog ? -3 : 0,
    (await evidence.size(table)) > 0 ? 10 : 0,
  ];
  draft.score = weights.reduce((sum, weight) => sum + weight);
  return draft;
}

function namesAccount(draft: Draft): boolean {
  const { table } = draft;
  return draft.named("platform", [table]).length + lookUp(table, CLUES.accountId).length > 0;
}

/** One queue may hold both posts and replies. */
async function skipEngagements(draft: Draft): Promise<void> {
  const { evidence } = draft;
  const kinds = new Draft("engagements", draft.table, evidence).named("kind", draft.tables);
  const kind = await firstThat(kinds, evidence.holdsWords);
  const others = kind ? (await evidence.words(kind)).filter(kindIn) : [];
  if (kind && others.length > 0)
    draft.conditions.push(`(${isAmong(evidence.engine, kind.sql, others)}) IS NOT TRUE`);
}
