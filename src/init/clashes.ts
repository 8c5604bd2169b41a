import { groupBy } from "../common/collections";
import { DAY } from "../time/duration";
import type { Draft } from "./draft";
import { firstThat, timeOf, wordOf } from "./evidence";
import { CLUES } from "./synonyms";
import { type Field, lookUp } from "./tables";

/** Rows clash if they are alike in these columns and overlap in time. A row with no end lasts for a day. */
interface Clash {
  alike: string[];
  start: string;
  end?: string;
  status: string;
  /** Without this column, nothing is reported as a clash. */
  evidence: string;
}

const CLASHES: Record<Draft["entity"], Clash> = {
  runs: { alike: ["phase"], start: "started_at", end: "finished_at", status: "ok", evidence: "finished_at" },
  engagements: {
    alike: ["platform", "kind", "target"],
    start: "created_at",
    status: "ok",
    evidence: "target",
  },
  posts: { alike: ["platform", "caption"], start: "published_at", status: "published", evidence: "caption" },
};

/**
 * Duplicates and overlaps are rare in a working automation. Where they are usual, the rows belong to different
 * accounts, or a column was misread. So this takes the column that tells them apart, or drops the one in doubt.
 */
export async function explainClashes(draft: Draft): Promise<void> {
  const { table, columns, fields, evidence, entity } = draft;
  const doubted = fields.get(CLASHES[entity].evidence);
  if (!doubted || !(await areUsual(draft, columns.get("account")))) return;
  const isAccount = async (field: Field): Promise<boolean> =>
    ![...fields.values(), draft.parent?.from].includes(field) &&
    (await evidence.holdsFew(field)) &&
    !(await areUsual(draft, field.sql));
  const account = await firstThat(lookUp(table, CLUES.label), isAccount);
  if (account) return void (await draft.take("account", undefined, [account]));
  draft.drop(CLASHES[entity].evidence);
  draft.doubts.push(
    `${doubted.sql} is not taken for ${CLASHES[entity].evidence}, as many rows would ${entity === "runs" ? "overlap" : "be duplicates"}`,
  );
}

async function areUsual(draft: Draft, account = "NULL"): Promise<boolean> {
  const { alike, start, end, status } = CLASHES[draft.entity];
  const sql = (column = ""): string | undefined => draft.columns.get(column);
  const list = [sql(start) ?? sql("scheduled_at"), sql(end), account, ...alike.map(sql)];
  const sample = await draft.sample(
    list.map((each) => each ?? "NULL"),
    status,
  );
  const rows = sample
    .map(([from, to, ...labels]) => ({
      from: timeOf(from),
      to: end ? timeOf(to) : timeOf(from) + DAY,
      labels: labels.map(wordOf),
    }))
    .filter(({ from, labels }) => !Number.isNaN(from) && labels.at(-1))
    .sort((a, b) => a.from - b.from);
  const clashes = [...groupBy(rows, ({ labels }) => labels.join("\n")).values()].flatMap((group) =>
    group.filter(({ from }, index) => from < (group[index - 1]?.to ?? from)),
  );
  return clashes.length >= Math.max(3, rows.length / 4);
}
