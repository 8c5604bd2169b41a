import * as v from "valibot";
import { customCheck } from "../../checks/shared/custom";
import { boolean, duration, name, oneOf, severity, string, text } from "../input/fields";
import { nameTable } from "../input/table";
import { closedObject, Problem, reading, readPart } from "../input/validate";
import type { Check, CheckSettings } from "../model/check";
import type { Entity } from "../model/columns";
import { ENTITIES } from "../model/columns";
import { CHECK_ERROR } from "../model/finding";
import { FORMAT_NAMES, MATCH_KEYS, type Match } from "../model/receiver";
import type { OwnWords } from "../model/statuses";
import { STATUS_WORDS } from "../model/statuses";
import { maskName } from "../secrets/mask";
import { PRESETS } from "../source/presets/presets";
import { oneLine, quote } from "../text/display";
import { likelySpelling } from "../text/spelling";
import { foldName } from "../text/unicode";
import { DAY, formatDuration, MINUTE } from "../time/duration";
import { namedZone, type Zone } from "../time/zone";
import { BUILT_IN_CHECKS } from "./suites";

export const path: v.GenericSchema<string> = v.pipe(
  string,
  v.check((value) => value.trim() !== "", "is empty; give the path of a file"),
  // better-sqlite3 would trim it, and open another file.
  v.check((value) => value === value.trimEnd(), "ends in a space; remove it"),
);

export const zone: v.GenericSchema<string, Zone> = v.pipe(
  string,
  reading((zoneName) => {
    const found = namedZone(zoneName.trim());
    if (found) return found;
    const likely = likelySpelling(zoneName, [
      ...(/^utc/i.test(zoneName) ? ["UTC"] : []),
      ...Intl.supportedValuesOf("timeZone"),
    ]);
    const next = likely ? `did you mean "${likely}"?` : 'use an IANA name, like "America/New_York"';
    throw new Problem(`${quote(zoneName)} is not a known time zone; ${next}`);
  }),
);

// The URL is a secret, so no message repeats it.
export const webhook: v.GenericSchema<string> = v.pipe(
  string,
  v.trim(),
  v.check(
    (url) => /^https?:\/\//i.test(url) && URL.canParse(url),
    "must be a URL that begins with https:// or http://",
  ),
);

const select = v.pipe(string, v.trim(), v.nonEmpty("is empty; write a SELECT"));
const mapping = v.optional(v.union([select, v.literal(false)], "must be a SELECT in quotes, or false"));
const enabled = v.optional(boolean, true);

function timeLimit(longest: number): v.GenericSchema<string, number> {
  return v.pipe(
    duration,
    v.check(
      (limit) => limit > 0 && limit <= longest,
      `must be over 0s and at most ${formatDuration(longest)}`,
    ),
  );
}

const WORDS_FORM = 'must list words or numbers, like ["live", 2]';

function ownWords(entity: Entity): v.GenericSchema<unknown, OwnWords> {
  const word = v.pipe(
    v.union([v.string(), v.number(), v.boolean()], WORDS_FORM),
    v.transform((given) => foldName(String(given))),
  );
  const words = v.optional(v.array(word, WORDS_FORM));
  return v.pipe(
    closedObject(Object.fromEntries(Object.keys(STATUS_WORDS[entity]).map((status) => [status, words]))),
    reading((own) => {
      const all = Object.values(own).flatMap((list) => [...new Set(list)]);
      const twice = all.find((given, index) => all.indexOf(given) < index);
      if (twice !== undefined) throw new Problem(`gives ${quote(twice)} two meanings; keep one`);
      return own;
    }),
  );
}

function settingsOf(check: Check): v.GenericSchema<unknown, CheckSettings> {
  const entries = {
    enabled: v.optional(boolean),
    severity: v.optional(severity, check.severity),
    ...check.settings,
  };
  return v.optional(closedObject(entries), {});
}

const customChecks = v.pipe(
  nameTable(closedObject({ enabled, severity: v.optional(severity, "warning"), sql: select }), {
    nested: true,
  }),
  reading((table) =>
    Array.from(table.values(), (custom) => {
      readPart(name, custom.name, custom.name);
      if (custom.name === CHECK_ERROR || BUILT_IN_CHECKS.some((check) => check.name === custom.name)) {
        throw new Problem("is the name of a built-in check; choose another", [custom.name]);
      }
      const { sql, ...settings } = custom.value;
      return { check: customCheck(custom.name, sql), settings };
    }),
  ),
);

const COMMAND_FORM = 'must list a program and its arguments, like ["mail", "-s", "supervise", "me"]';
const command = v.pipe(
  v.array(string, COMMAND_FORM),
  v.check(([program]) => Boolean(program), COMMAND_FORM),
);
const format = v.optional(oneOf(FORMAT_NAMES));

const MATCH_FORM = 'must list one name or more, like ["acme"]';
// Masked, as the labels are that it is compared with.
const matchValue = v.pipe(string, v.trim(), v.nonEmpty("is empty"), v.transform(maskName));
const matchList = v.optional(v.pipe(v.array(matchValue, MATCH_FORM), v.nonEmpty(MATCH_FORM)));
const match: v.GenericSchema<unknown, Match> = v.pipe(
  closedObject(Object.fromEntries(MATCH_KEYS.map((key) => [key, matchList]))),
  v.check((given) => Object.keys(given).length > 0, "is empty; remove it, or say what to match"),
);

// A colon joins the parts of a channel's name. It also keeps out a URL, which would be printed.
const receiverName = v.pipe(
  string,
  v.trim(),
  text(64),
  v.check((given) => !given.includes(":") && oneLine(given) === given, "must be one line, with no colon"),
);

const receiver = v.pipe(
  closedObject({
    name: receiverName,
    webhook: v.optional(webhook),
    // A URL put here by mistake must not be printed as a variable's name.
    webhook_env: v.optional(
      v.pipe(string, v.regex(/^[a-z_]\w*$/i, 'must be the name of a variable, like "ACME_WEBHOOK"')),
    ),
    command: v.optional(command),
    format,
    match: v.optional(match),
    min_severity: v.optional(severity),
  }),
  reading((to) => {
    if ([to.webhook, to.webhook_env, to.command].filter(Boolean).length !== 1)
      throw new Problem("must have exactly one of webhook, webhook_env and command");
    if (to.command && to.format) throw new Problem("is only for a webhook; remove it", ["format"]);
    return to;
  }),
);

const receivers = v.pipe(
  v.array(receiver, "must be a list; begin each receiver with [[notify.to]]"),
  reading((all) => {
    const twice = all.findIndex((to, index) => all.findIndex((other) => other.name === to.name) < index);
    if (twice >= 0) throw new Problem("is the name of an earlier receiver; choose another", [twice, "name"]);
    return all;
  }),
);

const notifySchema = closedObject({
  min_severity: v.optional(severity, "note"),
  webhook: v.optional(webhook),
  format,
  command: v.optional(command),
  timeout: v.optional(timeLimit(5 * MINUTE), "10s"),
  to: v.optional(receivers, []),
});

export const configSchema = closedObject({
  db: v.optional(path),
  ledger: v.optional(path),
  timezone: v.optional(zone),
  source: v.optional(
    closedObject({
      timezone: v.optional(zone, "UTC"),
      timeout: v.optional(timeLimit(DAY), "60s"),
      preset: v.optional(oneOf(Object.keys(PRESETS))),
      statuses: v.optional(
        closedObject(Object.fromEntries(ENTITIES.map((entity) => [entity, v.optional(ownWords(entity))]))),
        {},
      ),
      runs: mapping,
      engagements: mapping,
      posts: mapping,
    }),
    {},
  ),
  checks: v.optional(
    closedObject(Object.fromEntries(BUILT_IN_CHECKS.map((check) => [check.name, settingsOf(check)]))),
    {},
  ),
  custom: customChecks,
  notify: v.optional(notifySchema, {}),
});

export type Config = v.InferOutput<typeof configSchema>;
