import type { Id } from "../model/id";
import { type Action, inOrder } from "../model/rows";

const LARGEST_PAGE = 2048;

/** A lane's actions as plain data, packed: as objects, a million would take four times the memory. */
export interface PackedActions {
  /** Each action's time, then its id, or NaN for one that is text. */
  pages: Float64Array[];
  textIds: string[];
  subjects: (string | null)[];
  sorted: boolean;
}

export class ActionPacker {
  readonly #packed: PackedActions = { pages: [], textIds: [], subjects: [], sorted: true };
  /** Pages start small, as most lanes are. */
  #page = new Float64Array(8);
  #used = 0;
  #length = 0;
  #lastTime = Number.NEGATIVE_INFINITY;

  add(id: Id, at: number, subject: string | null): void {
    const packed = this.#packed;
    if (this.#used === this.#page.length) {
      packed.pages.push(this.#page);
      this.#page = new Float64Array(Math.min(2 * this.#used, LARGEST_PAGE));
      this.#used = 0;
    }
    this.#page[this.#used++] = at;
    this.#page[this.#used++] = typeof id === "number" ? id : Number.NaN;
    if (typeof id === "string") packed.textIds.push(id);
    if (subject !== null) packed.subjects[this.#length] = subject;
    this.#length++;
    packed.sorted &&= at > this.#lastTime;
    this.#lastTime = at;
  }

  finish(): PackedActions {
    return { ...this.#packed, pages: [...this.#packed.pages, this.#page.subarray(0, this.#used)] };
  }
}

/** In order of time and then id. */
export function unpackActions(packed: PackedActions): Iterable<Action> {
  return {
    [Symbol.iterator]: () => (packed.sorted ? unpack(packed) : [...unpack(packed)].sort(inOrder).values()),
  };
}

function* unpack({ pages, textIds, subjects }: PackedActions): Generator<Action> {
  let [index, texts] = [0, 0];
  for (const page of pages) {
    for (let slot = 0; slot < page.length; slot += 2) {
      const number = page[slot + 1] as number;
      const id = Number.isNaN(number) ? (textIds[texts++] as string) : number;
      yield { id, at: page[slot] as number, subject: subjects[index++] ?? null };
    }
  }
}
