import { isAmong, isFilled, literal } from "./dialect";
import { Draft } from "./draft";
import { isTimeOfWriting, takeOutcome, timesOf } from "./engagement-outcome";
import type { Evidence } from "./evidence";
import { kindIn } from "./meanings";
import { isAboutOthersPosts } from "./subjects";
import { CLUES, KIND_WORDS, STEP_WORDS, TABLE_WORDS } from "./synonyms";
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
    await takeOutcome(draft, draft.kinds);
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
    if (answer && kind === "reply" && (isAnswered || !has(["status"])))
      draft.conditions.push(isFilled(evidence.engine, answer.sql));
    draft.kinds = [kind];
    draft.columns.set("kind", literal(kind));
    return draft;
  });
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
