/** Where programs and platforms keep an error's message, the most telling first. */
const MESSAGE_PATHS = [["cause", "failure", "message"], ["error", "message"], ["message"]];

/** The message of an error that was saved as JSON. Plain text, and JSON of another shape, are kept whole. */
export function readJsonError(saved: string): string {
  const error = parseJson(saved);
  if (error === undefined) return saved;
  if (Array.isArray(error) && error.every(isText)) return error.join("; ");
  const messages = MESSAGE_PATHS.map((path) => path.reduce(fieldOf, error));
  // Written anew, since each engine spaces JSON in its own way.
  return [error, ...messages].find(isText) ?? JSON.stringify(error);
}

/**
 * The error in the data of an n8n execution. That is "flatted": an array with the root first, in which
 * each object holds the indexes of its strings and objects, as in `[{"message":"1"},"It failed"]`.
 */
export function readExecutionError(saved: string): string | null {
  const items = parseJson(saved);
  if (!Array.isArray(items)) return null;
  const follow = (item: unknown, name: string): unknown => {
    const index = fieldOf(item, name);
    return isText(index) ? items[Number(index)] : undefined;
  };
  const error = follow(follow(items[0], "resultData"), "error");
  // For a refused request the message is n8n's own, and the description is what the service said.
  const parts = [follow(error, "message"), follow(error, "description")].filter(isText);
  return [...new Set(parts)].join(": ") || null;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function fieldOf(value: unknown, name: string): unknown {
  return (value as Record<string, unknown> | null | undefined)?.[name];
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}
