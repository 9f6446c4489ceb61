const SLOT_BITS = 18;
const SLOTS = 1 << SLOT_BITS;

/** Remembers inputs in fixed memory. It may forget one, which only costs a repeated run. */
export class Seen {
  readonly #marks = new Int32Array(SLOTS);
  readonly #places = new Uint32Array(SLOTS);

  /** Whether this input came at an earlier place. Going by place keeps the answer the same in any order of calls. */
  isRepeat(text: string, place: number): boolean {
    let slot = 0x811c9dc5;
    let mark = text.length;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      slot = Math.imul(slot ^ code, 0x01000193);
      mark = Math.imul(mark + code, 0x9e3779b1) ^ (mark >>> 15);
    }
    slot = (slot ^ (slot >>> SLOT_BITS)) & (SLOTS - 1);
    mark |= 1;
    if (this.#marks[slot] === mark && (this.#places[slot] as number) < place) return true;
    this.#marks[slot] = mark;
    this.#places[slot] = place;
    return false;
  }
}
