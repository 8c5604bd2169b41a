import { codeOf, messageOf, type SuperviseError } from "../../common/errors";
import { excerpt } from "../../text/display";
import { formatDuration } from "../../time/duration";
import { engineOf, PASSWORD_PLACES } from "../address";
import type { SourceSpec } from "../mapping";
import { LOCK_WAIT_SECONDS, SqlMistake, unreadable } from "../session";

// The words for what can go wrong with any server. Each names the cause and the next step.

export const CONNECT_SECONDS = 10;

export function cannotConnect(
  spec: SourceSpec,
  error: unknown,
  kind?: "password" | "database",
): SuperviseError {
  const cause = excerpt(messageOf(error) || codeOf(error), 300);
  const isTls = /ssl|tls|certificate|secure|, open /i.test(cause + codeOf(error));
  const next =
    kind === "password"
      ? `check the user and the password, which may be in the URL or in ${PASSWORD_PLACES[engineOf(spec.path)]}`
      : kind === "database"
        ? "check the database's name, and that this user may use it"
        : isTls
          ? "check the server's TLS, and what the URL asks of it"
          : "check the host and the port, and that the server is running";
  return unreadable(`cannot connect to ${spec.path} (${cause}); ${next}`);
}

export function connectionLost({ path }: SourceSpec, error: unknown): SuperviseError {
  return unreadable(
    `the connection to ${path} was lost midway (${excerpt(messageOf(error), 300)}); check the server, and run again`,
  );
}

export class NoSuchTable extends SqlMistake {}

/** The query holds a character that the column's character set lacks. */
export class NoSuchCharacter extends SqlMistake {}

export class NotGranted extends SqlMistake {
  override readonly remedy = "grant this user SELECT on it";
}

export function stayedLocked(): SqlMistake {
  return new SqlMistake(
    `a table stayed locked for ${LOCK_WAIT_SECONDS} s`,
    "try again when its writer or migration is done",
  );
}

/** The SELECT is sound, and the server would not finish it. */
export function cutOff(cause: string): SqlMistake {
  return new SqlMistake(cause, "check the server, and run again");
}

export function timedOut({ timeout, configName }: SourceSpec): SqlMistake {
  return new SqlMistake(
    `it passed the time limit of ${formatDuration(timeout)}`,
    `make the SELECT quicker, or raise source.timeout in ${configName}`,
  );
}
