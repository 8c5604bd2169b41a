import type { Story } from "../model/results";
import { iso } from "../time/day";
import type { Ledger } from "./ledger";
import { shown } from "./verdicts";

const OF_TARGET = "FROM findings f CROSS JOIN changes c ON c.finding = f.id";
/** A change stands before its finding's later ones, even where a wrong clock has dated it after them. */
const PLACE = "min(c.at) OVER (PARTITION BY f.id ORDER BY c.id DESC)";

type Entry = Omit<Story["history"][number], "at"> & { at: number };

/** Each change to a target's findings, and each time that one was sent. The log hears of all, so it is left out. */
export function historyOf(ledger: Ledger, target: string): Story["history"] {
  return ledger
    .all<Entry>(
      `SELECT at, "check", change, text FROM (
         SELECT c.at, f.check_name AS "check", c.change, coalesce(${shown("text")}, c.note, '') AS text,
           f.id AS finding, c.id, 0 AS is_delivery, ${PLACE} AS place
         ${OF_TARGET} LEFT JOIN verdicts v ON v.id = c.verdict WHERE f.target = @target
         UNION ALL SELECT d.at, f.check_name, 'delivered', d.channel, f.id, max(c.id), 1, d.at
         ${OF_TARGET} CROSS JOIN deliveries d ON d.change = c.id
         WHERE f.target = @target AND d.delivered AND d.at IS NOT NULL AND d.channel <> 'log' GROUP BY f.id, d.at, d.channel)
       ORDER BY place, is_delivery, finding, id`,
      { target },
    )
    .map((entry) => ({ ...entry, at: iso(entry.at) }));
}

/** The row that the latest finding about a target holds it against. */
export function otherTargetOf(ledger: Ledger, target: string): string | undefined {
  return ledger.value(
    `SELECT v.detail ->> 'previous' AS previous FROM findings f CROSS JOIN verdicts v ON v.id = f.verdict
     WHERE f.target = ? AND f.kind <> 'outside' AND typeof(previous) = 'text' ORDER BY f.id DESC`,
    target,
  );
}
