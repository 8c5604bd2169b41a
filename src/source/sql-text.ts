import type { Engine } from "./session";

const TEXT = "'(?:[^']|'')*'";
const NAME = '"(?:[^"]|"")*"';
const BACKTICKED = "`[^`]*`";
const BLOCK_COMMENT = String.raw`/\*[^]*?\*/`;
const COMMENT = String.raw`--[^\n]*|${BLOCK_COMMENT}`;
const withBackslashes = (quote: string): string =>
  String.raw`${quote}(?:[^${quote}\\]|\\[^]|${quote}${quote})*${quote}`;

/** The parts of a statement inside which nothing is SQL, as each engine writes them. */
const SYNTAX: Record<Engine, { text: string; name: string; comment: string }> = {
  sqlite: { text: TEXT, name: String.raw`${NAME}|${BACKTICKED}|\[[^\]]*\]`, comment: COMMENT },
  postgres: {
    text: String.raw`\bE${withBackslashes("'")}|${TEXT}|(?<![\w$])\$(?<tag>\w*)\$[^]*?\$\k<tag>\$`,
    name: NAME,
    comment: COMMENT,
  },
  mysql: {
    text: `${withBackslashes("'")}|${withBackslashes('"')}`,
    name: BACKTICKED,
    comment: String.raw`(?:#|--(?!\S))[^\n]*|(?!/\*M?[!+])${BLOCK_COMMENT}`,
  },
};

/** A statement with its texts and comments blanked out, so that each place in one is the same place in the other. */
export function codeOfSql(engine: Engine, sql: string, keepsNames = true): string {
  const { text, name, comment } = SYNTAX[engine];
  return sql.replace(new RegExp(`(${name})|(${comment})|${text}`, "gi"), (part, isName, isComment) =>
    isName && keepsNames ? part : (isComment ? " " : "'").repeat(part.length),
  );
}

/** Replaces what matches in the code of a statement, and not in its texts, quoted names or comments. The pattern is global. */
export function replaceInCode(engine: Engine, sql: string, pattern: RegExp, replacement: string): string {
  return [...codeOfSql(engine, sql, false).matchAll(pattern)].reduceRight(
    (rest, { index, 0: match }) => rest.slice(0, index) + replacement + rest.slice(index + match.length),
    sql,
  );
}
