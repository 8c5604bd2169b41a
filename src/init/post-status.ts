import { groupBy } from "../common/collections";
import { vocabularyOf, wordsFor } from "../model/statuses";
import { besideText, isAmong, isFilled } from "./dialect";
import { Draft } from "./draft";
import { firstThat, wordOf } from "./evidence";
import { mayBeExternalId } from "./post-proof";
import { CLUES, LOG_WORDS } from "./synonyms";
import { type Field, isNamed, isNumeric, keyOf, lookUp, type Table } from "./tables";

/** Where the condition holds, the post has the status. With no condition, the rule does not apply. */
type Rule = [condition: string | undefined, status: string];

/** Takes the status column, and overrides it where other columns know better. */
export async function takePostStatus(draft: Draft, tables: Table[]): Promise<void> {
  const { evidence, fields, parent } = draft;
  const status = await draft.takeStatus();
  const filled = (field: Field | undefined): string | undefined =>
    field?.table === draft.table ? isFilled(evidence.engine, field.sql) : undefined;
  const [sent, error] = [filled(await signOfSending(draft)), filled(fields.get("error"))];
  const choose = (rules: Rule[], otherwise: string): void => {
    const cases = rules.flatMap(([when, then]) => (when ? `WHEN ${when} THEN '${then}'` : []));
    if (cases.length > 0)
      draft.columns.set("status", ["CASE", ...cases, `ELSE ${otherwise} END`].join("\n         "));
  };

  const withheld = await isWithheld(draft);
  if (!status) {
    const posted = (await draft.flag([...CLUES.posted, ...CLUES.succeeded])) ?? sent;
    if (!posted) return;
    const failed = (await draft.flag(CLUES.failed)) ?? error;
    const due = fields.get("scheduled_at");
    if (!failed && due)
      draft.doubts.push(`${draft.table.sql} has no status, so a failed post shows as overdue`);
    const rules: Rule[] = [
      [posted, "published"],
      [failed, "failed"],
      [await draft.flag(CLUES.draft), "draft"],
      [withheld, "draft"],
      [due && `${due.sql} IS NULL`, "draft"],
    ];
    return choose(rules, due ? "'scheduled'" : "'draft'");
  }

  await learnFromOutcomes(draft, status);
  const isInherited = status.table !== draft.table;
  const above = parent && (await firstThat(draft.named("status", [parent.to.table]), evidence.holdsWords));
  const rules: Rule[] = [
    [isInherited ? sent : undefined, "published"],
    [isInherited ? error : undefined, "failed"],
    [above && !isInherited ? await isHeldBack(draft, above) : undefined, "draft"],
    [withheld && `${withheld} AND ${hasStatus(draft, status, ["scheduled"])}`, "draft"],
    [await failedInLog(draft, status, tables), "failed"],
  ];
  choose(rules, besideText(evidence.engine, status.sql));
}

/** The column that is filled as a post goes out. One that is in use is better than one that is only named so. */
async function signOfSending(draft: Draft): Promise<Field | undefined> {
  const { table, evidence } = draft;
  const signs = [
    ...draft.named("published_at", [table]).filter((field) => field === draft.fields.get("published_at")),
    ...draft.named("external_id", [table]).filter(mayBeExternalId),
  ];
  return (await firstThat(signs, async (field) => (await evidence.values(field)).length > 0)) ?? signs[0];
}

/** SQL that is true of a post that the automation will not send as it stands. */
async function isWithheld(draft: Draft): Promise<string | undefined> {
  const [flag, paused] = [await draft.flag(CLUES.cleared), await draft.flag(CLUES.paused)];
  const [approval] = draft.tables.flatMap((table) => lookUp(table, CLUES.approval));
  const reasons = [
    flag && `${flag} IS FALSE`,
    paused && `${paused} IS TRUE`,
    approval && isAmong(draft.evidence.engine, approval.sql, ["pending", "rejected"]),
  ].filter(Boolean);
  return reasons.length > 1 ? `(${reasons.join(" OR ")})` : reasons[0];
}

function hasStatus(draft: Draft, status: Field, statuses: string[]): string {
  const builtIn = wordsFor(vocabularyOf("posts", []), statuses).filter((word) => !draft.meanings.has(word));
  return isAmong(draft.evidence.engine, status.sql, [...draft.wordsMeaning(...statuses), ...builtIn]);
}

/** A row per account is often pending while its post is still a draft. */
async function isHeldBack({ evidence }: Draft, status: Field): Promise<string> {
  const parent = new Draft("posts", status.table, evidence);
  await parent.learnWords(status);
  return hasStatus(parent, status, ["draft", "cancelled"]);
}

/**
 * An unknown word, such as 2, means published if all its rows went out, and failed if all have only an error.
 * Where failures have a word already, one whose rows have neither that nor a due time is a step of drafting.
 */
async function learnFromOutcomes(draft: Draft, status: Field): Promise<void> {
  const [sent, error] = [await signOfSending(draft), draft.fields.get("error")];
  const beside = (field: Field | undefined): string => (field?.table === status.table ? field.sql : "NULL");
  const due = draft.columns.get("scheduled_at") ?? "NULL";
  const rows = await draft.sample([status.sql, beside(sent), beside(error), due]);
  const knowsOutcomes = ["published", "failed"].every((each) => draft.wordsMeaning(each).length > 0);
  const tellsApart = rows.some(([, time]) => !wordOf(time));
  for (const [word, group] of groupBy(rows, ([value]) => wordOf(value))) {
    if (!draft.meanings.has(word) || draft.meanings.get(word)) continue;
    if (tellsApart && group.every(([, time]) => wordOf(time))) draft.meanings.set(word, "published");
    if (group.every(([, time, text]) => !wordOf(time) && wordOf(text))) draft.meanings.set(word, "failed");
    if (knowsOutcomes && sent && group.every(([, ...values]) => !values.some(wordOf)))
      draft.meanings.set(word, "draft");
  }
}

/** Where posts never say that they failed, the last row in a log of tries may. */
async function failedInLog(draft: Draft, status: Field, tables: Table[]): Promise<string | undefined> {
  if (draft.fields.has("error") || draft.wordsMeaning("failed").length > 0) return undefined;
  for (const table of tables.filter((each) => isNamed(each, LOG_WORDS))) {
    const [key, link] = [keyOf(table), table.links.find(({ to }) => to.table === draft.table)];
    if (!link || !key || !isNumeric(key)) continue;
    const log = new Draft("posts", table, draft.evidence);
    const outcome = await log.takeStatus();
    const succeeded = await log.flag(CLUES.succeeded);
    const failed = succeeded ? `${succeeded} IS FALSE` : outcome && hasStatus(log, outcome, ["failed"]);
    if (!failed) continue;
    const latest = `SELECT max(${key.sql}) FROM ${table.sql} GROUP BY ${link.from.sql}`;
    draft.joins.set(table, `${link.from.sql} = ${link.to.sql}\n  AND ${key.sql} IN (${latest})`);
    await draft.take("error", undefined, log.named("error"));
    return `${failed} AND NOT ${hasStatus(draft, status, ["published", "cancelled"])}`;
  }
  return undefined;
}
