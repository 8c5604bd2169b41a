import * as v from "valibot";
import { foldName, nfc } from "../text/unicode";
import { isPlainObject, Problem, reading, readPart } from "./validate";

export type NameTable<Value> = Map<string, { name: string; value: Value }>;

/**
 * A config table whose keys the user chooses, such as platforms or phases, looked up by folded name.
 * TOML reads an unquoted `threads.follow` as a nested table, which comes to the same key here,
 * unless the values are `nested` tables themselves.
 */
export function nameTable<Value>(
  schema: v.GenericSchema<unknown, Value>,
  { nested = false } = {},
): v.GenericSchema<Record<string, unknown> | undefined, NameTable<Value>> {
  const read = (input: Record<string, unknown>): NameTable<Value> => {
    const table: NameTable<Value> = new Map();
    for (const [key, raw] of nested ? Object.entries(input) : flatten(input, "")) {
      const name = nfc(key.trim());
      const value = readPart(schema, raw, key);
      if (table.has(foldName(name))) throw new Problem("is listed twice, in two spellings; keep one", [key]);
      table.set(foldName(name), { name, value });
    }
    return table;
  };
  const object = v.custom<Record<string, unknown>>(isPlainObject, "must be a table, like { name = value }");
  return v.optional(v.pipe(object, reading(read)), {});
}

function flatten(table: Record<string, unknown>, prefix: string): [string, unknown][] {
  return Object.entries(table).flatMap(([key, value]): [string, unknown][] =>
    isPlainObject(value) ? flatten(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}
