import { COUNTS } from "../model/rows";
import { besideText, isFilled, literal } from "./dialect";
import { Draft } from "./draft";
import type { Evidence } from "./evidence";
import type { EngagementDraft } from "./guess-engagements";
import { CLUES, LOG_WORDS, TABLE_WORDS } from "./synonyms";
import { type Field, isNamed, lookUp, type Table } from "./tables";

const KIND_OF_COUNT = { comments: "comment", replies: "reply", follows: "follow" };

/** Every table that may hold runs. One with a row for each try at a post does not. */
export async function guessRuns(tables: Table[], taken: Table[], evidence: Evidence): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const table of tables) {
    if (taken.includes(table) || table.links.some(({ to }) => taken.includes(to.table))) continue;
    const draft = new Draft("runs", table, evidence);
    const isNamedSo = isNamed(table, TABLE_WORDS.runs);
    // A job's row may be made long before it starts, but a run's is not.
    const created = isNamed(table, ["run", "execution", "cycle", ...LOG_WORDS])
      ? lookUp(table, ["runat", ...CLUES.createdAt])
      : [];
    const start = await draft.take("started_at", evidence.holdsTimes, [
      ...draft.named("started_at"),
      ...created,
    ]);
    const end = start && (await draft.take("finished_at", evidence.holdsTimes));
    const rows = start ? await evidence.size(table) : 0;
    if (!start || !(isNamedSo || (end && rows > 0))) continue;
    await draft.take("error");
    await takeStatus(draft);
    if (!isNamedSo && draft.wordsMeaning("ok").length === 0) continue;
    if (!(await draft.take("phase"))) draft.columns.set("phase", literal(table.words.join("-")));
    await draft.takeAccount();
    for (const count of COUNTS) {
      await draft.take(count, async (field) => rows === 0 || (await evidence.values(field)).some(Number));
    }
    draft.takeId(start);
    if (await evidence.hasBlanks(start)) draft.conditions.push(`${start.sql} IS NOT NULL`);
    await draft.skipIgnoredRows();
    draft.score = (rows > 0 ? 10 + Math.log2(rows) : 0) + (isNamedSo ? 3 : 0) + draft.fields.size;
    drafts.push(draft);
  }
  return drafts;
}

async function takeStatus(draft: Draft): Promise<void> {
  const { evidence, fields } = draft;
  const [end, error] = [fields.get("finished_at"), fields.get("error")];
  const status = await draft.takeStatus();
  if (status) {
    // An outcome may be written only as the run ends.
    if (end && (await evidence.hasBlanks(status))) {
      const isOpen = `${status.sql} IS NULL AND ${end.sql} IS NULL`;
      draft.columns.set(
        "status",
        `CASE WHEN ${isOpen} THEN 'running' ELSE ${besideText(evidence.engine, status.sql)} END`,
      );
    }
    return;
  }
  const succeeded = await draft.flag(CLUES.succeeded);
  const failed = succeeded ? `${succeeded} IS FALSE` : error && end && isFilled(evidence.engine, error.sql);
  if (!failed) return;
  const isOpen = end && (succeeded ? `${end.sql} IS NULL` : `${end.sql} IS NULL AND ${error?.sql} IS NULL`);
  const running = isOpen ? `WHEN ${isOpen} THEN 'running' ` : "";
  draft.columns.set("status", `CASE ${running}WHEN ${failed} THEN 'failed' ELSE 'ok' END`);
}

/** Links rows to their runs, and keeps only the claims that there are linked rows to hold against. */
export async function linkToRuns(runs: Draft, engagements: EngagementDraft[], posts: Draft[]): Promise<void> {
  for (const draft of [...engagements, ...posts]) {
    const links = draft.table.links.filter(({ to }) => to.sql === runs.columns.get("id"));
    const isUsed = async (field: Field): Promise<boolean> =>
      (await draft.evidence.values(field)).length > 0 || !(await draft.evidence.hasBlanks(field));
    await draft.take("run_id", isUsed, [...links.map(({ from }) => from), ...lookUp(draft.table, ["runid"])]);
  }
  const linked = engagements.filter(({ columns }) => columns.has("run_id"));
  for (const [count, kind] of Object.entries(KIND_OF_COUNT)) {
    if (!linked.some(({ kinds }) => kinds.length === 0 || kinds.includes(kind))) runs.drop(count);
  }
}
