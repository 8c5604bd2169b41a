import { hostname } from "node:os";
import { codeOf } from "../common/errors";
import type { Backlog, Channel, Notice, Undelivered } from "../lifecycle/due";
import type { Labels } from "../model/finding";
import { HOUR } from "../time/duration";
import { CURRENT_IDS, LIFE_JSON } from "./findings";
import { anyOf, type Ledger } from "./ledger";
import { VERDICT_JSON } from "./verdicts";

/** Who is sending a change, so that a concurrent run leaves it alone. */
interface Claim {
  host: string;
  pid: number;
  until: number;
}

/** The backstop for a sender that cannot be seen to have died, as on another host. */
const CLAIM_LIFE = HOUR;

const LAST_WORD = "(SELECT max(id) FROM changes WHERE finding = f.id AND change IN ('opened', 'changed'))";

/**
 * What a channel may have to say of a suite: changes that it tried to send or has not looked at yet, and the
 * last one of each current finding. `resolving` are the findings that this run resolves.
 */
export function loadBacklog(
  ledger: Ledger,
  channel: Channel,
  running: string,
  now: number,
  resolving: number[],
): Backlog {
  const suite = channel.suite ?? running;
  const seen = ledger.value<number | undefined>(
    "SELECT last_change FROM channels WHERE name = ? AND suite = ?",
    channel.name,
    suite,
  );
  const parameters = {
    suite,
    now,
    channel: channel.name,
    kinds: JSON.stringify(channel.kinds),
    seen: seen ?? (channel.startsAtBeginning ? 0 : null),
  };
  const undelivered = ledger
    .json<Undelivered & { claim: Claim | null }>(
      `json_object('change', c.id, 'type', c.change, 'life', ${LIFE_JSON}, 'isOwed', d.change IS NOT NULL OR c.id > @seen,
         'verdict', iif(c.change = 'resolved', NULL, ${VERDICT_JSON}), 'claim', json(d.claim))`,
      `FROM changes c CROSS JOIN findings f ON f.id = c.finding
         LEFT JOIN deliveries d ON d.change = c.id AND d.channel = @channel
         LEFT JOIN verdicts v ON v.id = iif(c.id = ${LAST_WORD}, f.verdict, c.verdict)
       WHERE c.id IN (
           SELECT change FROM deliveries WHERE channel = @channel AND NOT delivered
           UNION ALL SELECT id FROM changes WHERE id > @seen
           UNION ALL SELECT ${LAST_WORD} FROM findings f WHERE id IN (${CURRENT_IDS}) AND kind IN ${anyOf("@kinds")})
         AND c.news AND f.suite = @suite AND f.kind IN ${anyOf("@kinds")} AND d.delivered IS NOT 1
       ORDER BY c.id`,
      parameters,
    )
    .filter(({ claim }) => !claim || !isAlive(claim));
  const resolved = [
    ...resolving,
    ...undelivered.flatMap(({ type, life }) => (type === "resolved" ? life.id : [])),
  ];
  const told = ledger.json<number>(
    "DISTINCT json_quote(finding)",
    `FROM changes c CROSS JOIN deliveries d ON d.change = c.id AND d.channel = ? WHERE finding IN ${anyOf("?")}`,
    [channel.name, JSON.stringify(resolved)],
  );
  return { undelivered, told: new Set(told), lastLabels: channel.match && lastLabels(ledger, resolved) };
}

function lastLabels(ledger: Ledger, findings: number[]): Map<number, Labels> {
  return new Map(
    ledger.json<[number, Labels]>(
      "json_array(f.id, json(v.labels))",
      `FROM findings f CROSS JOIN verdicts v ON v.id = f.verdict WHERE f.id IN ${anyOf("?")} AND f.labels IS NULL`,
      JSON.stringify(findings),
    ),
  );
}

/** Makes the notices this process's to send. They stay due until they are marked as delivered. */
export function claim(ledger: Ledger, channel: Channel, running: string, notices: Notice[]): void {
  const suite = channel.suite ?? running;
  const ours: Claim = { host: hostname(), pid: process.pid, until: Date.now() + CLAIM_LIFE };
  const changes = notices.flatMap((notice) => notice.changes);
  const columns = {
    change: (id: number) => id,
    channel: channel.name,
    delivered: 0,
    claim: JSON.stringify(ours),
  };
  ledger.insert("deliveries", changes, columns, "replace");
  if (!channel.checks)
    ledger.run("REPLACE INTO channels VALUES (?, ?, ?)", channel.name, suite, ledger.nextId("changes") - 1);
}

/** Ends the claims. `at` is when the notices were delivered, or null if they were not. */
export function release(ledger: Ledger, channel: string, notices: Notice[], at: number | null): void {
  ledger.run(
    `UPDATE deliveries SET claim = NULL, delivered = @at IS NOT NULL, at = @at
     WHERE change IN ${anyOf("@changes")} AND channel = @channel AND delivered = 0`,
    { channel, at, changes: JSON.stringify(notices.flatMap((notice) => notice.changes)) },
  );
}

function isAlive({ host, pid, until }: Claim): boolean {
  // One that lasts longer than any claim can was made on a wrong clock.
  if (until < Date.now() || until > Date.now() + CLAIM_LIFE) return false;
  try {
    // Signal 0 only asks whether the process exists.
    return host !== hostname() || process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}
