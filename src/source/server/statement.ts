import { SqlMistake } from "../session";
import { codeOfSql, replaceInCode } from "../sql-text";
import type { Driver } from "./driver";

/** The user's SELECT, fit to stand in parentheses, with those of the `named` SELECTs that it reads. */
export function completeSelect(
  { engine, forbidden }: Driver,
  given: string,
  named: Map<string, string>,
): string {
  const statement = replaceInCode(engine, given, /;(?=[\s;]*$)/g, "");
  const code = codeOfSql(engine, statement);
  if (!/^[\s(]*(?:select|with|values|table)\b/i.test(code))
    throw new SqlMistake("it must be one SELECT, as the source is read-only");
  const [harmful] = forbidden.exec(code) ?? [];
  if (harmful)
    throw new SqlMistake(`it uses ${harmful.replace(/\W+$/, "")}, which could change or lock the source`);
  // 'post/' || id would be 1 for every row, with no error.
  if (engine === "mysql" && code.includes("||"))
    throw new SqlMistake("it uses ||, which does not join texts in MySQL: write CONCAT(a, b), or OR");

  const used = [...named].flatMap(([name, select]) =>
    new RegExp(`\\b${name}\\b`, "i").test(statement) ? `${name} AS (\n${select}\n)` : [],
  );
  if (used.length === 0) return statement;
  // In MariaDB, an inner WITH cannot see an outer one, so ours join the user's list.
  const [opening] = /^\s*with\b(?:\s+recursive\b)?/i.exec(code) ?? [];
  return opening
    ? `${statement.slice(0, opening.length)} ${used}, ${statement.slice(opening.length)}`
    : `WITH ${used} SELECT * FROM (\n${statement}\n) AS found`;
}
