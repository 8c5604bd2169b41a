import { type Action, compareIds, type Id, type Lane } from "../check/rows";
import { compareText, entry, memoize } from "../collections";
import type { Raw } from "./connection";
import { isNotBefore, isNull } from "./filters";
import { type Harvest, harvest, type Reading, RowReader } from "./row-reader";
import { readText } from "./values";
import type { View } from "./view";

/** A lane's actions, kept as columns: as objects, a million would take four times the memory. */
class Actions implements Iterable<Action> {
  #ids: Id[] = [];
  #times: number[] = [];
  #subjects: (string | null)[] = [];
  #ordered = true;

  add(id: Id, at: number, subject: string | null): void {
    const last = this.#ids.length - 1;
    this.#ids.push(id);
    this.#times.push(at);
    if (subject !== null) {
      while (this.#subjects.length <= last) this.#subjects.push(null);
      this.#subjects.push(subject);
    }
    if (last >= 0 && this.#compare(last, last + 1) > 0) this.#ordered = false;
  }

  *[Symbol.iterator](): Iterator<Action> {
    const order = this.#ordered
      ? undefined
      : Array.from(this.#ids.keys()).sort((a, b) => this.#compare(a, b));
    for (let position = 0; position < this.#ids.length; position++) {
      const index = order?.[position] ?? position;
      yield {
        id: this.#ids[index] as Id,
        at: this.#times[index] as number,
        subject: this.#subjects[index] ?? null,
      };
    }
  }

  #compare(a: number, b: number): number {
    return (
      (this.#times[a] as number) - (this.#times[b] as number) ||
      compareIds(this.#ids[a] as Id, this.#ids[b] as Id)
    );
  }
}

export function readEngagements(view: View, reading: Reading): Harvest<Lane> {
  const { db, from, now, today } = reading;
  const reader = new RowReader("engagements", view, reading);
  const lanes = new Map<string, Lane & { actions: Actions }>();
  const laneOf = (platform: string | null, account: string | null, kind: string | null): Actions | null => {
    if (platform === null || kind === null) return null;
    const make = (): Lane & { actions: Actions } => ({
      entity: "engagement",
      platform,
      account,
      kind,
      actions: new Actions(),
    });
    return entry(lanes, JSON.stringify([platform, account, kind]), make).actions;
  };
  const laneBySpelling = memoize((platform: Raw) =>
    memoize((account: Raw) =>
      memoize((kind: Raw) => laneOf(reader.fold(platform), reader.fold(account), reader.fold(kind))),
    ),
  );

  let seen = 0;
  reader.each(
    ["id", "created_at", "platform", "account", "kind", reading.wants("engagements.target") && "target"],
    () => [isNotBefore(db, view, "created_at", from), isNull("created_at")],
    (rawId, createdAt, platform, account, kind, target) => {
      const id = reader.id(rawId);
      const at = reader.pastTime("created_at", createdAt, "required");
      if (at === null || at < from || at > now) return;
      if (at >= today) seen++;
      const lane = laneBySpelling(platform)(account)(kind);
      if (lane === null) {
        reader.required("platform", reader.fold(platform));
        reader.required("kind", reader.fold(kind));
      } else if (id !== null) lane.add(id, at, readText(target));
    },
  );
  const sorted = [...lanes].sort(([a], [b]) => compareText(a, b)).map(([, lane]) => lane);
  return harvest(reader, sorted, seen);
}
