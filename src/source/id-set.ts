import type { Id } from "../model/id";

/** The ids seen so far. Integers mostly come in order, so sixteen neighbours share an entry, as bits. */
export class IdSet {
  readonly #texts = new Set<string>();
  readonly #blocks = new Map<number, number>();
  #block = 0;
  #bits = 0;

  /** False if it was there already. */
  add(id: Id): boolean {
    if (typeof id === "string") return this.#texts.size < this.#texts.add(id).size;
    const block = Math.floor(id / 16);
    if (block !== this.#block) {
      this.#blocks.set(this.#block, this.#bits);
      this.#block = block;
      this.#bits = this.#blocks.get(block) ?? 0;
    }
    const before = this.#bits;
    this.#bits |= 1 << (id & 15);
    return this.#bits !== before;
  }
}
