import { isAmong, literal } from "./dialect";
import { Draft } from "./draft";
import { type Evidence, firstThat, SAMPLE, wordOf } from "./evidence";
import { kindIn, platformIn } from "./meanings";
import { reviewDueTime, takeDueTime } from "./post-due";
import { mayBeExternalId, standInForPublishedTime, takeExternalId, takePublishedTime } from "./post-proof";
import { takePostStatus } from "./post-status";
import { isAboutOthersPosts } from "./subjects";
import { ACCOUNT_WORDS, CLUES, GROUP_WORDS, LOG_WORDS, TABLE_WORDS } from "./synonyms";
import { isNamed, type Link, lookUp, type Table } from "./tables";

/** Every table that may hold posts, alone or as a row per account under another that does. */
export async function guessPosts(tables: Table[], evidence: Evidence): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const table of tables) {
    if (kindIn(table.name) || isAboutOthersPosts(table, evidence)) continue;
    const parent = table.links.find(({ to }) => tables.includes(to.table) && isPostTable(to.table, evidence));
    const draft = await draftOf(table, parent, tables, evidence);
    if (draft) drafts.push(draft);
  }
  return drafts;
}

/** The best table, with its like for each other platform or brand, as in acme_posts and zenith_posts. */
export function withTwins(best: Draft, others: Draft[]): Draft[] {
  const shapeOf = ({ table }: Draft): string => table.fields.map(({ name }) => name).join();
  const platformOf = ({ table }: Draft): string | undefined => platformIn(table.words);
  const hasTimes = ({ columns }: Draft): boolean =>
    columns.has("published_at") || columns.has("scheduled_at");
  const twins = others.filter(
    (other) =>
      hasTimes(other) === hasTimes(best) &&
      other.table.words.length === best.table.words.length &&
      other.table.words.at(-1) === best.table.words.at(-1) &&
      (shapeOf(other) === shapeOf(best) ||
        (platformOf(best) && platformOf(other) && platformOf(other) !== platformOf(best))),
  );
  const parts = [best, ...twins];
  // A check that needs a column would misjudge the rows of a table that lacks it.
  for (const part of parts) {
    if (!parts.every(({ columns }) => columns.has("external_id"))) part.drop("external_id");
    if (twins.length > 0 && !platformOf(part) && !part.columns.has("account"))
      part.columns.set("account", literal(part.label));
  }
  return parts;
}

function isPostTable(table: Table, evidence: Evidence): boolean {
  const draft = new Draft("posts", table, evidence);
  const has = (column: string): boolean => draft.named(column).length > 0;
  const isOwner = ACCOUNT_WORDS.includes(table.words.at(-1) ?? "") || isNamed(table, GROUP_WORDS);
  return !isOwner && (has("caption") || (has("scheduled_at") && isNamed(table, TABLE_WORDS.posts)));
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
    // A log under a queue has a row for each try, but under mere content it is the record of what was posted.
    const isQueue = ["status", "scheduled_at"].some(
      (name) => draft.named(name, [parent.to.table]).length > 0,
    );
    const tellsOutcome = ["scheduled_at", "published_at", "external_id"].some(owns);
    if ((isLog && isQueue) || !(tellsOutcome || (owns("status") && namesAccount(draft)))) return undefined;
    // A row that may have no post, such as a slot in a plan, is no copy of one.
    if (!owns("caption") && (await evidence.hasBlanks(parent.from))) return undefined;
    if (!owns("scheduled_at") && (await missesQueuedPosts(parent, evidence))) return undefined;
    draft.parent = parent;
    draft.join(parent);
  }
  const isNamedSo = draft.tables.some((each) => isNamed(each, TABLE_WORDS.posts));
  await draft.take("published_at", evidence.holdsTimes);
  await takeDueTime(draft);
  const due = draft.fields.get("scheduled_at");
  await draft.take("caption", evidence.holdsProse);
  await draft.take("external_id", undefined, draft.named("external_id").filter(mayBeExternalId));
  await draft.take("error", undefined, draft.named("error", [table]));
  if (!draft.fields.has("caption") && !isNamedSo) return undefined;
  await draft.take("attempts");
  await draft.takePlatform();
  await draft.takeAccount(["profile"]);
  if (!draft.columns.has("account"))
    await draft.take(
      "account",
      undefined,
      lookUp(table, [...CLUES.destination, ...CLUES.handle, "user", "userid"]),
    );
  draft.takeId(due);
  await takePostStatus(draft, tables);
  const rows = await evidence.size(table);
  if (!isOurs(draft, isNamedSo, rows)) return undefined;
  await draft.skipIgnoredRows();
  const enabled = await draft.flag(CLUES.enabled);
  if (enabled) draft.conditions.push(`${enabled} IS NOT FALSE`);
  await skipEngagements(draft);
  if (rows > 0 && !isNamedSo && (await draft.sample([])).length === 0) return undefined;
  await takeExternalId(draft);
  await takePublishedTime(draft);
  await reviewDueTime(draft);
  await standInForPublishedTime(draft);

  const weights = [
    draft.fields.size,
    due ? 3 : 0,
    isNamedSo ? 2 : 0,
    draft.fields.has("status") ? 2 : 0,
    draft.parent ? 2 : 0,
    isLog ? -3 : 0,
    rows > 0 ? 10 : 0,
  ];
  draft.score = weights.reduce((sum, weight) => sum + weight);
  return draft;
}

/** Feeds and other people's posts have text and times too, but no sign of being sent from here. */
function isOurs({ table, fields, meanings }: Draft, isNamedSo: boolean, rows: number): boolean {
  const has = (...columns: string[]): number => columns.filter((column) => fields.has(column)).length;
  // A job may be due too, but it has no text and goes nowhere.
  if (isNamed(table, TABLE_WORDS.runs) && has("caption", "platform", "external_id") === 0) return false;
  if (has("scheduled_at"))
    return isNamedSo || has("published_at", "external_id", "platform") > 0 || isPosting(meanings);
  if (isNamed(table, TABLE_WORDS.engagements)) return false;
  // With no sign of a platform, only rows that have a text of their own are enough.
  const hasText = rows > 0 && fields.get("caption")?.table === table;
  if (!hasText && has("published_at", "external_id", "platform") === 0) return false;
  if (lookUp(table, CLUES.author).some(({ words }) => words[0] !== "user")) return false;
  const signs = has("published_at", "external_id", "platform", "status", "error");
  return isNamedSo ? signs > 0 : signs > 1 && (has("published_at", "external_id") > 0 || isPosting(meanings));
}

function isPosting(meanings: Draft["meanings"]): boolean {
  return [...meanings.keys()].some((word) => /post|publish|tweet|schedul/.test(word));
}

/** Rows that are only written as a post goes out cannot show that one is overdue. */
async function missesQueuedPosts({ from, to }: Link, evidence: Evidence): Promise<boolean> {
  const parent = new Draft("posts", to.table, evidence);
  const status = await parent.takeStatus();
  const linked = await evidence.values(from);
  if (!status || linked.length === SAMPLE) return false;
  const [ids, queued] = [new Set(linked), parent.wordsMeaning("scheduled")];
  const rows = await evidence.rows(to.table, [to.sql, status.sql]);
  return rows.some(([id, word]) => queued.includes(wordOf(word)) && !ids.has(wordOf(id)));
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
