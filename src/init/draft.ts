import { memoize } from "../common/collections";
import { columnNames, columnsOf, type Entity } from "../model/columns";
import type { Raw } from "../source/session";
import { besideText, concat, literal } from "./dialect";
import { type Evidence, firstThat, wordOf } from "./evidence";
import { meaningOf, platformIn } from "./meanings";
import { ACCOUNT_WORDS, CLUES, NOT_OURS } from "./synonyms";
import { type Field, isNumeric, keyOf, type Link, lookUp, type Table } from "./tables";

/** One table, read as an entity: a SELECT in the making. */
export class Draft {
  readonly entity: Entity;
  readonly table: Table;
  readonly evidence: Evidence;
  /** The table that holds the rest of each row, as a post does for its row per account. */
  parent: Link | undefined;
  /** SQL for each of the entity's columns that was found. */
  readonly columns = new Map<string, string>();
  /** Where those come from that are plain columns. */
  readonly fields = new Map<string, Field>();
  /** The condition on which each other table is joined. */
  readonly joins = new Map<Table, string>();
  readonly conditions: string[] = [];
  /** What each status word that was seen means, if that is known. */
  readonly meanings = new Map<string, string | undefined>();
  readonly doubts: string[] = [];
  score = 0;

  constructor(entity: Entity, table: Table, evidence: Evidence) {
    this.entity = entity;
    this.table = table;
    this.evidence = evidence;
  }

  get tables(): Table[] {
    return this.parent ? [this.table, this.parent.to.table] : [this.table];
  }

  /** Sets its ids apart from those of the other parts of a UNION. */
  get label(): string {
    return this.table.words.join("-");
  }

  get lacking(): string[] {
    return columnNames(this.entity, ({ required }) => required).filter((name) => !this.columns.has(name));
  }

  /** The columns that are named like one of the entity's, the table's own before its parent's. */
  named(column: string, tables = this.tables): Field[] {
    const alias = new Map(columnsOf(this.entity)).get(column)?.alias ?? "";
    return tables.flatMap((table) => lookUp(table, alias.split(" ")));
  }

  /** Maps the column to the first of the fields that passes the test. */
  async take(
    column: string,
    test: (field: Field) => Promise<boolean> = async () => true,
    fields = this.named(column),
  ): Promise<Field | undefined> {
    const field = await firstThat(fields, test);
    if (!field) return undefined;
    this.fields.set(column, field);
    this.columns.set(column, field.sql);
    const link = this.#links().find(({ to }) => to.table === field.table);
    if (link && field.table !== this.table) this.join(link);
    return field;
  }

  drop(column: string): void {
    this.fields.delete(column);
    this.columns.delete(column);
  }

  join({ from, to }: Link): void {
    const isAlike = from.type === to.type || isNumeric(to);
    const sides = [to, from].map(({ sql }) => (isAlike ? sql : besideText(this.evidence.engine, sql)));
    this.joins.set(to.table, sides.join(" = "));
  }

  /** These expressions in the newest rows that the mapping yields, or in those of one status. */
  async sample(expressions: string[], status?: string): Promise<Raw[][]> {
    const { entity, table, columns, joins, conditions, meanings } = this;
    const clauses = [
      ...Array.from(joins, ([other, on]) => `LEFT JOIN ${other.sql} ON ${on}`),
      ...(conditions.length > 0 ? [`WHERE ${conditions.join(" AND ")}`] : []),
    ];
    const list = [columns.get("status") ?? "'ok'", ...expressions];
    const rows = await this.evidence.rows(table, list, clauses.join(" "));
    const isMeant = memoize((word: string) => (meanings.get(word) ?? meaningOf(entity, word, [])) === status);
    return rows.filter(([word]) => !status || isMeant(wordOf(word))).map((row) => row.slice(1));
  }

  /** SQL that is true where one of these flags is set, if the table has one. */
  async flag(names: string[], table = this.table): Promise<string | undefined> {
    const field = await firstThat(lookUp(table, names), this.evidence.holdsFlags);
    return field && this.evidence.isSet(field);
  }

  /** Takes the column that is named status, or else one such as aasm_state whose words we know. */
  async takeStatus(): Promise<Field | undefined> {
    const { entity, evidence } = this;
    const named = this.named("status");
    const fields = this.tables.flatMap((table) => [
      ...this.named("status", [table]),
      ...lookUp(table, ["*status", "*state", "stage"]),
    ]);
    const isStatus = async (field: Field): Promise<boolean> => {
      const words = await evidence.words(field);
      const isKnown = words.some((word) => /\D/.test(word) && meaningOf(entity, word, words));
      const isApproval = lookUp(field.table, CLUES.approval).includes(field);
      return (await evidence.holdsWords(field)) && (named.includes(field) || (isKnown && !isApproval));
    };
    const status = await this.take("status", isStatus, fields);
    if (status) await this.learnWords(status);
    return status;
  }

  async learnWords(status: Field): Promise<void> {
    const words = await this.evidence.words(status);
    for (const word of words) this.meanings.set(word, meaningOf(this.entity, word, words));
  }

  wordsMeaning(...statuses: string[]): string[] {
    return [...this.meanings].flatMap(([word, meaning]) => (statuses.includes(meaning ?? "") ? word : []));
  }

  takeId(time: Field | undefined): void {
    const { table, evidence } = this;
    const key = keyOf(table) ?? this.named("id", [table])[0];
    const parts = [...table.links.map(({ from }) => from), this.fields.get("target"), time].flatMap(
      (field) => (field ? ["'/'", field.sql] : []),
    );
    if (key) this.columns.set("id", key.sql);
    else if (evidence.engine === "sqlite") {
      this.columns.set("id", `${table.sql}.rowid`);
      this.doubts.push(
        `${table.sql} has no id; rowid stands in, which is right only if rows are never deleted`,
      );
    } else if (parts.length > 0) this.columns.set("id", concat(evidence.engine, parts.slice(1)));
  }

  async takePlatform(): Promise<void> {
    const isName = async (field: Field): Promise<boolean> =>
      !isNumeric(field) && this.evidence.holdsWords(field);
    const owners = this.#accountTables(["profile"]);
    const fields = [
      ...this.named("platform", [...this.tables, ...owners]),
      ...owners.flatMap((table) => lookUp(table, table.words.includes("platform") ? ["name"] : [])),
    ];
    if (await this.take("platform", isName, fields)) return;
    const namesPlatforms = async (field: Field): Promise<boolean> => {
      const values = await this.evidence.values(field);
      const isFull = values.length > 0 && !(await this.evidence.hasBlanks(field));
      return isFull && values.every((value) => value === "x" || platformIn([value]));
    };
    const others = [...this.tables, ...owners].flatMap((table) => table.fields);
    if (
      await this.take(
        "platform",
        namesPlatforms,
        others.filter(({ type }) => !/json|blob|bytea|time/.test(type)),
      )
    )
      return;
    const words = [this.table, ...this.table.fields].flatMap((named) => named.words);
    const platform = platformIn(words) ?? "unknown";
    this.columns.set("platform", literal(platform));
    this.doubts.push(`${this.table.sql} has no column for platform; every row is taken for '${platform}'`);
  }

  /** A name reads better in a finding than an id does. */
  async takeAccount(otherOwners: string[] = []): Promise<Field | undefined> {
    const names = this.#accountTables(otherOwners).flatMap((table) => [
      ...this.named("account", [table]),
      ...lookUp(table, [...CLUES.handle, "name"]),
    ]);
    const ids = this.tables.flatMap((table) => lookUp(table, CLUES.accountId));
    // A name that some accounts lack would make them one.
    const isFull = async (field: Field): Promise<boolean> =>
      !names.includes(field) || !(await this.evidence.hasBlanks(field));
    return this.take("account", isFull, [...this.named("account"), ...names, ...ids]);
  }

  /** Leaves out the rows that the automation itself ignores. */
  async skipIgnoredRows(): Promise<void> {
    for (const table of this.tables) {
      this.conditions.push(...lookUp(table, CLUES.deletedAt).map(({ sql }) => `${sql} IS NULL`));
      for (const name of CLUES.ignored) {
        const flag = await this.flag([name], table);
        if (flag) this.conditions.push(`${flag} IS NOT TRUE`);
      }
    }
  }

  #links(): Link[] {
    return this.tables.flatMap(({ links }) => links);
  }

  #accountTables(more: string[]): Table[] {
    const linked = this.#links().flatMap(({ to }) =>
      NOT_OURS.includes(to.table.words[0] ?? "") ? [] : to.table,
    );
    const named = [ACCOUNT_WORDS, more].flatMap((words) =>
      linked.filter((table) => words.includes(table.words.at(-1) ?? "")),
    );
    // An engagement's other links lead to its target, but a post's lead to where it goes.
    const placed = linked.filter(
      (table) =>
        this.entity === "posts" &&
        this.named("platform", [table]).length + lookUp(table, ["platformid"]).length > 0,
    );
    return [...named, ...placed].filter((table) => !this.tables.includes(table));
  }
}
