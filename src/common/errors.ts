export type ErrorCode =
  | "invalid_input"
  | "source_unreadable"
  | "ledger_unavailable"
  | "wrong_source"
  | "no_ledger"
  | "no_match"
  | "idempotency_key_reuse"
  | "effect_conflict"
  | "broken_install";

/** A failure that the user can act on. Its message names the cause and the next step. */
export class SuperviseError extends Error {
  override readonly name = "SuperviseError";
  readonly code: ErrorCode;
  /** The input at fault, with which the message begins. */
  readonly field: string | undefined;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown; field?: string }) {
    super(message, options);
    this.code = code;
    this.field = options?.field;
  }
}

export function invalid(message: string): SuperviseError {
  return new SuperviseError("invalid_input", message);
}

/** `problem` follows the field's name, as in "is empty". */
export function invalidField(field: string, problem: string): SuperviseError {
  return new SuperviseError("invalid_input", `${field} ${problem}`, { field });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system or SQLite error, such as ENOENT or SQLITE_BUSY; "" for any other. */
export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | null)?.code ?? "");
}
