import * as v from "valibot";
import { invalidField, messageOf } from "../common/errors";
import { SEVERITIES } from "../common/severity";
import { quote, thousands } from "../text/display";
import { suggest } from "../text/spelling";
import { foldName, nfc } from "../text/unicode";
import { parseCron, type Schedule } from "../time/cron";
import { isDay } from "../time/day";
import { parseDuration } from "../time/duration";
import { parseInstant } from "../time/instant";
import type { Zone } from "../time/zone";
import { LIMITS } from "./limits";
import { Problem, reading } from "./validate";

export const string = v.string("must be text, in quotes");
export const boolean = v.boolean("must be true or false");

/** Well-formed text in NFC. The limit counts characters in NFC, so that both spellings meet it alike. */
export function text(limit: number): v.GenericSchema<string> {
  return v.pipe(
    string,
    v.nonEmpty("is empty; give it a value"),
    reading((value) => {
      const normal = value.length > limit * 8 ? undefined : wellFormed(value);
      if (normal !== undefined && (normal.length <= limit || [...normal].length <= limit)) return normal;
      throw new Problem(`is longer than the limit of ${thousands(limit)} characters; shorten it`);
    }),
  );
}

export function wellFormed(value: string, path: (string | number)[] = []): string {
  if (value.isWellFormed()) return nfc(value);
  throw new Problem("holds a lone surrogate, half of a character; cut text between characters", path);
}

/** One of some lower-case words, typed in any case. */
export function oneOf<const Options extends readonly string[]>(
  options: Options,
): v.GenericSchema<Options[number]> {
  const choose = (word: string): Options[number] => {
    if (options.includes(foldName(word))) return foldName(word);
    throw new Problem(`cannot be ${quote(word)}; ${suggest(word, options)}`);
  };
  return v.pipe(
    v.string(`must be one of: ${options.join(", ")}`),
    v.metadata({ enum: options }),
    reading(choose),
  );
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  const range =
    most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${thousands(most)}`;
  const message = `must be a whole number ${range}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

export function described<Input, Output>(
  schema: v.GenericSchema<Input, Output>,
  description: string,
): v.GenericSchema<Input, Output> {
  return v.pipe(schema, v.description(description));
}

export const name: v.GenericSchema<string> = v.pipe(
  string,
  v.regex(
    /^[a-z0-9]([a-z0-9._-]{0,62}[a-z0-9])?$/,
    'must be a name like "link-check": up to 64 of a-z, 0-9, ".", "_" and "-", with a letter or digit at each end',
  ),
);

export const severity = oneOf(SEVERITIES);

export const runId: v.GenericSchema<string> = v.pipe(
  text(LIMITS.target),
  v.check((id) => id.trim() !== "", "must not be blank"),
);

export const day: v.GenericSchema<string> = v.pipe(
  string,
  v.check(isDay, "must be a real date, like 2026-09-18"),
);

export function readDuration(value: string): number {
  const parsed = parseDuration(value);
  if (parsed !== undefined) return parsed;
  throw new Problem(
    `cannot be ${quote(value)}; write a duration with its unit, like "90s", "2m", "1h30m" or "7d"`,
  );
}

export const duration: v.GenericSchema<string, number> = v.pipe(
  v.string('must be a duration in quotes with its unit, like "90s" or "2m"'),
  reading(readDuration),
);

/** A time that the user gave. Without an offset it is in their zone. */
export function readTime(field: string, value: string, zone: Zone): number {
  const instant = parseInstant(value, zone);
  if (instant !== undefined) return instant;
  throw invalidField(
    field,
    `cannot be ${quote(value)}; write a time like 2026-09-18T17:00Z or "2026-09-18 17:00"`,
  );
}

export function readNow(value: string | undefined, zone: Zone): number {
  return value === undefined ? Date.now() : readTime("now", value, zone);
}

export const cron: v.GenericSchema<string, Schedule> = v.pipe(
  string,
  reading((expression) => {
    try {
      return parseCron(expression);
    } catch (error) {
      const cause = messageOf(error).replace(/^CronPattern: /, "");
      throw new Problem(
        `cannot be ${quote(expression)} (${cause}); write a cron expression like "15 11 * * *"`,
      );
    }
  }),
);
