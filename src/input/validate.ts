import * as v from "valibot";
import { invalid, invalidField } from "../common/errors";
import { clip } from "../text/display";
import { likelySpelling, suggest } from "../text/spelling";

const REQUIRED = "is required";

/** The input in its checked form, or an error that names the field. `origin` says where it came from. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  origin = "",
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = formatPath(issue.path?.map((step) => step.key) ?? []) || "the input";
  const problem = issue.message + misspeltAs(issue);
  throw origin ? invalid(`${origin}: ${path} ${problem}`) : invalidField(path, problem);
}

function formatPath(keys: unknown[]): string {
  const steps = keys.map((key) => {
    if (typeof key === "number") return `[${key}]`;
    return /^[\w-]{1,80}$/.test(String(key)) ? `.${key}` : `.${JSON.stringify(clip(String(key), 80))}`;
  });
  return steps.join("").replace(/^\./, "");
}

function misspeltAs(issue: v.BaseIssue<unknown>): string {
  const step = issue.path?.at(-1);
  if (issue.message !== REQUIRED || !step?.input) return "";
  const found = likelySpelling(String(step.key), Object.keys(step.input as object).slice(0, 100));
  return found ? `; is "${found}" a misspelling of it?` : "";
}

/** An object that refuses unknown keys, with their likely spelling. */
export function closedObject<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  // With no prototype, "constructor" is as unknown as any other key.
  return v.strictObject(Object.assign(Object.create(null) as Entries, entries), (issue) => {
    if (issue.expected === "never")
      return `is unknown; ${suggest(String(issue.input), Object.keys(entries))}`;
    return issue.expected === "Object" ? "must hold keys and values" : REQUIRED;
  });
}

/** Thrown inside `reading`. The path leads from the value being read to the part at fault. */
export class Problem extends Error {
  readonly path: (string | number)[];

  constructor(message: string, path: (string | number)[] = []) {
    super(message);
    this.path = path;
  }
}

/** A step that converts a value, or throws a Problem. */
export function reading<Input, Output>(read: (input: Input) => Output): v.RawTransformAction<Input, Output> {
  return v.rawTransform(({ dataset, addIssue, NEVER }) => {
    try {
      return read(dataset.value);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const [first, ...rest] = error.path.map(
        (key): v.IssuePathItem => ({
          type: "unknown",
          origin: "value",
          input: undefined,
          key,
          value: undefined,
        }),
      );
      addIssue({ message: error.message, path: first && [first, ...rest] });
      return NEVER;
    }
  });
}

/** Checks one member of the value that is being read. */
export function readPart<Output>(
  schema: v.GenericSchema<unknown, Output>,
  value: unknown,
  key: string,
): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Problem(issue.message + misspeltAs(issue), [
    key,
    ...(issue.path ?? []).map((step) => String(step.key)),
  ]);
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}
