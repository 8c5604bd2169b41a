/** Text, a quoted name or a comment, inside which nothing is SQL. */
const NOT_CODE = String.raw`'(?:[^']|'')*'|"(?:[^"]|"")*"|\x60[^\x60]*\x60|--[^\n]*|/\*[^]*?\*/`;

/** Replaces what matches in the code of a statement, and not in its texts, quoted names or comments. */
export function replaceInCode(sql: string, pattern: string, replacement: string): string {
  return sql.replace(new RegExp(`(${NOT_CODE})|${pattern}`, "gi"), (_all, notCode) => notCode ?? replacement);
}

/** A statement without its texts and comments. Quoted names stay, and so do comments that MySQL would run. */
export function codeOfSql(sql: string): string {
  return sql.replace(new RegExp(NOT_CODE, "g"), (part) => (/^(?:["`]|\/\*M?[!+])/.test(part) ? part : " "));
}

export function withoutClosingSemicolon(sql: string): string {
  return replaceInCode(sql, String.raw`;(?=(?:\s|;|--[^\n]*(?:\n|$)|/\*[^]*?\*/)*$)`, "");
}
