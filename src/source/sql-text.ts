/** Text, a quoted name or a comment, inside which nothing is SQL. */
const NOT_CODE = String.raw`'(?:[^']|'')*'|"(?:[^"]|"")*"|\x60[^\x60]*\x60|--[^\n]*|/\*[^]*?\*/`;

/** Replaces what matches in the code of a statement, and not in its texts, quoted names or comments. */
export function replaceInCode(sql: string, pattern: string, replacement: string): string {
  return sql.replace(new RegExp(`(${NOT_CODE})|${pattern}`, "gi"), (_all, notCode) => notCode ?? replacement);
}
