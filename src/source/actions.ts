import { type Action, type Id, inOrder } from "../check/rows";

const LARGEST_PAGE = 2048;

/** A lane's actions, packed: as objects, a million would take four times the memory. */
export class Actions implements Iterable<Action> {
  /** Each action's time, then its id, or NaN for one that is text. Pages start small, as most lanes are. */
  #page = new Float64Array(8);
  #used = 0;
  readonly #fullPages: Float64Array[] = [];
  readonly #textIds: string[] = [];
  readonly #subjects: (string | null)[] = [];
  #length = 0;
  #lastTime = Number.NEGATIVE_INFINITY;
  #sorted = true;

  add(id: Id, at: number, subject: string | null): void {
    if (this.#used === this.#page.length) {
      this.#fullPages.push(this.#page);
      this.#page = new Float64Array(Math.min(2 * this.#used, LARGEST_PAGE));
      this.#used = 0;
    }
    this.#page[this.#used++] = at;
    this.#page[this.#used++] = typeof id === "number" ? id : Number.NaN;
    if (typeof id === "string") this.#textIds.push(id);
    if (subject !== null) this.#subjects[this.#length] = subject;
    this.#length++;
    this.#sorted &&= at > this.#lastTime;
    this.#lastTime = at;
  }

  [Symbol.iterator](): Iterator<Action> {
    return this.#sorted ? this.#unpack() : [...this.#unpack()].sort(inOrder).values();
  }

  *#unpack(): Generator<Action> {
    let [index, texts] = [0, 0];
    for (const page of [...this.#fullPages, this.#page.subarray(0, this.#used)]) {
      for (let slot = 0; slot < page.length; slot += 2) {
        const number = page[slot + 1] as number;
        const id = Number.isNaN(number) ? (this.#textIds[texts++] as string) : number;
        yield { id, at: page[slot] as number, subject: this.#subjects[index++] ?? null };
      }
    }
  }
}
