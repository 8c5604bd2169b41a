import { type Census, PLENTY_OF_ROWS } from "../model/rows";
import { WEEK } from "../time/duration";
import type { Reading } from "./reading";
import { RowReader } from "./row-reader";

/** `newest` is the latest time among the rows that were read. Where that says nothing, it looks further back. */
export async function takeCensus(reading: Reading, newest: number): Promise<Census> {
  const { session, view, from } = reading;
  const rows = await session.count(view, PLENTY_OF_ROWS);
  const older = new RowReader(reading);
  const column = older.datedBy;
  older.newest = newest;
  let searchedFrom = from;
  for (const time of [from - 5 * WEEK, Number.NEGATIVE_INFINITY]) {
    if (!column || rows === 0 || older.newest >= searchedFrom) break;
    await session.scan({ view, columns: [column], filters: [{ is: "not before", column, time }] }, (raw) => {
      older.past(column, raw);
    });
    searchedFrom = time;
  }
  return { rows, newest: Number.isFinite(older.newest) ? older.newest : null };
}
