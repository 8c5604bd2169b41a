import { countUpTo } from "../common/collections";
import { compareIds, type Id } from "./id";

export interface Action {
  id: Id;
  at: number;
  /** An engagement's target, or a post's caption. */
  subject: string | null;
}

export interface LaneName {
  entity: "engagement" | "post";
  platform: string;
  account: string | null;
  kind: string;
}

/** A lane as plain data, a list per field: as objects, a million actions would take several times the memory. */
export interface PackedLane extends LaneName {
  times: number[];
  ids: Id[];
  /** It may end early, or have holes, where there are none. */
  subjects: (string | null)[];
}

export function emptyLane({ entity, platform, account, kind }: LaneName): PackedLane {
  return { entity, platform, account, kind, times: [], ids: [], subjects: [] };
}

export function addAction(lane: PackedLane, id: Id, at: number, subject: string | null): void {
  if (subject !== null) lane.subjects[lane.ids.length] = subject;
  lane.ids.push(id);
  lane.times.push(at);
}

/** The actions of one platform, account and kind, in order of time and then id. */
export class Lane implements LaneName {
  readonly entity: LaneName["entity"];
  readonly platform: string;
  readonly account: string | null;
  readonly kind: string;
  readonly #actions: PackedLane;

  constructor(packed: PackedLane) {
    ({ entity: this.entity, platform: this.platform, account: this.account, kind: this.kind } = packed);
    this.#actions = inOrder(packed);
  }

  *actionsFrom(from: number): Generator<Action> {
    const { times, ids, subjects } = this.#actions;
    for (let index = countUpTo(times, from - 1); index < times.length; index++) {
      yield { id: ids[index] as Id, at: times[index] as number, subject: subjects[index] ?? null };
    }
  }

  timesIn(from: number, to: number): number[] {
    const { times } = this.#actions;
    return times.slice(countUpTo(times, from - 1), countUpTo(times, to));
  }
}

function inOrder(lane: PackedLane): PackedLane {
  const { times, ids, subjects } = lane;
  const compare = (a: number, b: number): number =>
    (times[a] as number) - (times[b] as number) || compareIds(ids[a] as Id, ids[b] as Id);
  if (times.every((time, index) => index === 0 || time > (times[index - 1] as number))) return lane;
  const sorted = emptyLane(lane);
  for (const index of [...times.keys()].sort(compare))
    addAction(sorted, ids[index] as Id, times[index] as number, subjects[index] ?? null);
  return sorted;
}
