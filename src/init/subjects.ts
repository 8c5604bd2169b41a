import { Draft } from "./draft";
import type { Evidence } from "./evidence";
import { CLUES, DOUBTFUL_TABLE_WORDS, OTHER_TABLE_WORDS } from "./synonyms";
import { type Field, isNamed, lookUp, type Table } from "./tables";

// What a table is about: what this automation sends, what other people wrote, or neither.

export function mayBeActivity(table: Table): boolean {
  const recordsSending = [["status", "state"], CLUES.written].every(
    (names) => lookUp(table, names).length > 0,
  );
  return !isNamed(table, OTHER_TABLE_WORDS) && (recordsSending || !isNamed(table, DOUBTFUL_TABLE_WORDS));
}

/** Each row points at someone else's post, or holds one beside our comment on it. */
export function isAboutOthersPosts(table: Table, evidence: Evidence): boolean {
  const textsOf = (each: Table): Field[] => new Draft("posts", each, evidence).named("caption");
  // A target with no text, such as a group, is only the place where a post goes.
  const isPlace = (field: Field): boolean =>
    table.links.some(({ from, to }) => from === field && textsOf(to.table).length === 0);
  const ours = lookUp(table, [...CLUES.answer, ...CLUES.comment, "commenttext"]);
  const hasAuthor = lookUp(table, CLUES.author).some(({ words }) => words.at(-1) !== "id");
  return (
    !lookUp(table, CLUES.answered).every(isPlace) ||
    (ours.length > 0 && (hasAuthor || textsOf(table).every((text) => ours.includes(text))))
  );
}
