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

/** In actions. One long list would leave an old copy of itself behind each time that it grew. */
const PAGE = 256;

/** A lane as plain data, a list per field: as objects, a million actions would take several times the memory. */
export interface PackedLane extends LaneName {
  length: number;
  pages: Page[];
}

interface Page {
  times: number[];
  ids: Id[];
  /** It may end early, or have holes, where there are none. */
  subjects: string[];
}

export function emptyLane({ entity, platform, account, kind }: LaneName): PackedLane {
  return { entity, platform, account, kind, length: 0, pages: [] };
}

export function addAction(lane: PackedLane, id: Id, at: number, subject: string | null): void {
  if (lane.length % PAGE === 0) lane.pages.push({ times: [], ids: [], subjects: [] });
  const { times, ids, subjects } = pageOf(lane, lane.length++);
  if (subject !== null) subjects[ids.length] = subject;
  ids.push(id);
  times.push(at);
}

function pageOf(lane: PackedLane, index: number): Page {
  return lane.pages[Math.floor(index / PAGE)] as Page;
}

function timeAt(lane: PackedLane, index: number): number {
  return pageOf(lane, index).times[index % PAGE] as number;
}

function actionAt(lane: PackedLane, index: number): Action {
  const { ids, subjects } = pageOf(lane, index);
  return { id: ids[index % PAGE] as Id, at: timeAt(lane, index), subject: subjects[index % PAGE] ?? null };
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
    for (let index = this.#countUpTo(from - 1); index < this.#actions.length; index++)
      yield actionAt(this.#actions, index);
  }

  timesIn(from: number, to: number): number[] {
    const times: number[] = [];
    for (let index = this.#countUpTo(from - 1), end = this.#countUpTo(to); index < end; index++)
      times.push(timeAt(this.#actions, index));
    return times;
  }

  countIn(from: number, to: number): number {
    return Math.max(0, this.#countUpTo(to) - this.#countUpTo(from - 1));
  }

  #countUpTo(time: number): number {
    return countUpTo({ length: this.#actions.length, at: (index) => timeAt(this.#actions, index) }, time);
  }
}

function inOrder(lane: PackedLane): PackedLane {
  const compare = (a: number, b: number): number =>
    timeAt(lane, a) - timeAt(lane, b) || compareIds(actionAt(lane, a).id, actionAt(lane, b).id);
  let ordered = 1;
  while (ordered < lane.length && compare(ordered - 1, ordered) < 0) ordered++;
  if (ordered >= lane.length) return lane;
  const sorted = emptyLane(lane);
  for (const index of Array.from({ length: lane.length }, (_, index) => index).sort(compare)) {
    const { id, at, subject } = actionAt(lane, index);
    addAction(sorted, id, at, subject);
  }
  return sorted;
}
