import { readFileSync } from "node:fs";
import { parse, TomlError } from "smol-toml";
import { invalid } from "../common/errors";
import { fileError, statIfPresent } from "../common/files";
import { decodeText } from "../input/json";
import { LIMITS } from "../input/limits";
import { validate } from "../input/validate";
import { type Config, configSchema } from "./schema";

export const DEFAULT_CONFIG_FILE = "supervise.toml";

export function readConfig(path: string): Config {
  if ((statIfPresent(path)?.size ?? 0) > LIMITS.configBytes) {
    throw invalid(`${path} is over 1 MiB, too large for a config; check the path`);
  }
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw fileError(`read the config ${path}`, error);
  }
  return parseConfig(decodeText(bytes, path), path);
}

function parseConfig(text: string, path: string): Config {
  try {
    return validate(configSchema, parse(text), path);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which may hold the webhook's URL.
    const cause = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    const place = `line ${error.line}, column ${error.column}`;
    throw invalid(
      `${path}: ${place} is not valid TOML (${cause}); ${remedy(text.split("\n")[error.line - 1] ?? "")}`,
    );
  }
}

function remedy(line: string): string {
  // Text copied from a web page brings these, and the line looks right in any editor.
  const unseen = /[^\S \t\r]|[\u200b\u2060]/.exec(line);
  if (unseen)
    return `the line has an invisible or no-break space in column ${unseen.index + 1}; type it again`;
  return `mend it there. Text and keys with dots take "straight" quotes, and paths with backslashes 'single' ones`;
}
