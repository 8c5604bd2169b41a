import { firstTime, isAmong, isFilled, literal } from "./dialect";
import { Draft } from "./draft";
import { type Evidence, firstThat } from "./evidence";
import { kindIn } from "./meanings";
import { isAboutOthersPosts } from "./subjects";
import { CLUES, KIND_WORDS, LOG_WORDS, STEP_WORDS, TABLE_WORDS } from "./synonyms";
import { type Field, isNamed, lookUp, type Table, wordsOf } from "./tables";

export class EngagementDraft extends Draft {
  /** The kinds that it holds, as its rows spell them. */
  kinds: string[] = [];
  rows = 0;

  override get label(): string {
    return this.fields.has("kind") ? super.label : this.kinds.join();
  }
}

/** Every table that may hold engagements: of all kinds, or of the one that its names speak of. */
export async function guessEngagements(
  tables: Table[],
  ownPosts: Table[],
  evidence: Evidence,
): Promise<EngagementDraft[]> {
  const drafts: EngagementDraft[] = [];
  for (const draft of await draftsWithKinds(tables, ownPosts, evidence)) {
    const { table } = draft;
    await takeOutcome(draft);
    await takeParties(draft, ownPosts);
    await draft.takePlatform();
    await draft.skipIgnoredRows();
    draft.takeId(draft.fields.get("created_at"));
    draft.rows = await evidence.size(table);
    // An empty table has only its names to show, and a long one such as review_comments says too little.
    const isSocial = ["platform", "target"].some((column) => draft.fields.has(column));
    if (draft.rows === 0 && table.words.length > 1 && !isSocial) continue;
    const isNamedSo = isNamed(table, TABLE_WORDS.engagements) || kindIn(table.name) !== undefined;
    // Texts that have only the time of their writing may be a stock of answers.
    const isRecord = ["kind", "status", "target"].some((column) => draft.fields.has(column));
    if (!isNamedSo && !isRecord && isTimeOfWriting(draft.fields.get("created_at"))) continue;
    const isOnlyPlanned = draft.meanings.size > 0 && draft.wordsMeaning("ok").length === 0;
    const weights = [
      draft.fields.size,
      draft.rows > 0 ? 20 : 0,
      draft.fields.has("kind") && draft.kinds.length !== 1 ? 8 : 0,
      isNamedSo ? 3 : 0,
      isOnlyPlanned ? -12 : 0,
    ];
    draft.score = weights.reduce((sum, weight) => sum + weight);
    drafts.push(draft);
  }
  return drafts;
}

async function draftsWithKinds(
  tables: Table[],
  ownPosts: Table[],
  evidence: Evidence,
): Promise<EngagementDraft[]> {
  const drafts: EngagementDraft[] = [];
  for (const table of tables) {
    const mixed = new EngagementDraft("engagements", table, evidence);
    if (await takeKindColumn(mixed)) drafts.push(mixed);
    else if (!ownPosts.includes(table)) drafts.push(...draftPerKind(table, ownPosts, evidence));
  }
  return drafts;
}

/** A column is the kind if it holds words such as like and reply. Its other words, such as login, are left out. */
async function takeKindColumn(draft: EngagementDraft): Promise<boolean> {
  const { evidence, table } = draft;
  const kind = await draft.take("kind", async (field) => {
    const words = await evidence.words(field);
    if (words.length === 0)
      return (
        isNamed(table, TABLE_WORDS.engagements) &&
        draft.named("platform").length + draft.named("target").length > 0
      );
    return (await evidence.holdsWords(field)) && words.some(kindIn);
  });
  if (!kind) return false;
  const words = await evidence.words(kind);
  const others = words.filter(
    (word) => !kindIn(word) || wordsOf(word).some((part) => STEP_WORDS.includes(part)),
  );
  draft.kinds = words.filter((word) => !others.includes(word));
  if (others.length > 0) {
    draft.conditions.push(`NOT ${isAmong(evidence.engine, kind.sql, others)}`);
    draft.doubts.push(`these kinds in ${table.sql} are not taken for engagements: ${others.join(", ")}`);
  }
  return true;
}

/** The kind in the table's name, and one for each time such as liked_at. */
function draftPerKind(table: Table, ownPosts: Table[], evidence: Evidence): EngagementDraft[] {
  // Two links to one table join the application's own users, as follower and followed.
  const declared = table.links.flatMap(({ from, to }) => (from.references ? to.table : []));
  if (new Set(declared).size < declared.length) return [];
  const has = (names: string[]): boolean => lookUp(table, names).length > 0;
  const [answer] = lookUp(table, CLUES.answer);
  const stamped = Object.keys(KIND_WORDS).filter((kind) => has(timesOf(kind)));
  const isOnOthers = isNamed(table, TABLE_WORDS.posts) && isAboutOthersPosts(table, evidence);
  const isComment =
    isOnOthers || has(CLUES.comment) || (isNamed(table, TABLE_WORDS.engagements) && has(["commenttext"]));
  const named = kindIn(table.name) ?? (isComment ? "comment" : undefined);
  // A comment with an author, or under one of our posts, is someone else's. Only an answer to it is ours.
  const isAnswered =
    (named ?? "comment") === "comment" && (answer !== undefined || stamped.includes("reply"));
  const isTheirs = has(CLUES.author) || table.links.some(({ to }) => ownPosts.includes(to.table));
  const isOurs = !isTheirs || answer || has(CLUES.written) || named?.endsWith("follow");
  const own = isAnswered ? ["reply"] : named && isOurs ? [named] : [];
  return [...new Set([...own, ...stamped])].map((kind) => {
    const draft = new EngagementDraft("engagements", table, evidence);
    if (answer && kind === "reply") draft.conditions.push(isFilled(evidence.engine, answer.sql));
    draft.kinds = [kind];
    draft.columns.set("kind", literal(kind));
    return draft;
  });
}

/** Such as followedat and followtime. */
function timesOf(kind: string): string[] {
  return (KIND_WORDS[kind] ?? []).flatMap((word) => ["at", "on", "time", "date"].map((end) => word + end));
}

/** When it was done, and whether it went well. A row with no such time is still to be done. */
async function takeOutcome(draft: EngagementDraft): Promise<void> {
  const { table, evidence } = draft;
  const stamps = draft.fields.has("kind") ? [] : lookUp(table, draft.kinds.flatMap(timesOf));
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
  if (!stamps.includes(time) || kindIn(table.name) === draft.kinds[0]) await takeStatus(draft);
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

function isTimeOfWriting(time: Field | undefined): boolean {
  return time !== undefined && lookUp(time.table, CLUES.createdAt).includes(time);
}

async function takeStatus(draft: EngagementDraft): Promise<void> {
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

async function takeParties(draft: EngagementDraft, ownPosts: Table[]): Promise<void> {
  const { table, evidence } = draft;
  // Two likes or messages for one person, or two replies under one of our posts, are no duplicate.
  const isOfPeople = !draft.fields.has("kind") && draft.kinds.every((kind) => /follow|connect/.test(kind));
  const isOthers = async (field: Field): Promise<boolean> =>
    draft.label !== "dm" &&
    !table.links.some(
      ({ from, to }) => from === field && (ownPosts.includes(to.table) || draft.kinds.includes("reply")),
    );
  await draft.take("target", isOthers, [
    // Several people may be answered under one post.
    ...(draft.label === "reply" ? lookUp(table, CLUES.repliedTo) : []),
    ...draft.named("target"),
    ...(isOfPeople ? lookUp(table, CLUES.person) : []),
  ]);
  if ((await draft.takeAccount()) || isOfPeople) return;
  // A bare username is the account that acts only if few names fill many rows.
  await draft.take("account", evidence.holdsFew, lookUp(table, CLUES.handle));
}

/** The best table, with each other one that adds a kind. Two tables of one kind are likely to repeat each other. */
export function withOtherKinds(best: EngagementDraft, others: EngagementDraft[]): EngagementDraft[] {
  const parts = [best];
  const timeType = ({ fields, evidence }: Draft): string | undefined =>
    evidence.engine === "sqlite" ? "" : fields.get("created_at")?.type;
  for (const other of others) {
    const covered = parts.flatMap(({ kinds }) => kinds.map(kindIn));
    const isNew = other.kinds.length > 0 && !other.kinds.some((kind) => covered.includes(kindIn(kind)));
    const isInUse = other.rows > 0 || (!best.fields.has("kind") && other.table.words.length === 1);
    const isApart = !other.table.links.some(({ to }) => to.table === best.table) || !best.fields.has("kind");
    if (isNew && isInUse && isApart && timeType(other) === timeType(best)) parts.push(other);
  }
  return parts;
}
