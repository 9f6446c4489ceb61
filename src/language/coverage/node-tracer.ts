import { COLUMN, ROW_SIZE } from './trace.ts';

/** What a program rewritten by `javascript.ts` calls, inside the warm host. */
export class Tracer {
  readonly #blank: Float64Array;
  readonly #table: Float64Array;

  /** `lines` has the line of each site. */
  constructor(lines: readonly number[]) {
    this.#blank = Float64Array.from(lines.flatMap((line) => [line, 0, 0, 0, Number.POSITIVE_INFINITY, 0]));
    this.#table = this.#blank.slice();
  }

  hit(site: number): void {
    this.#count(site * ROW_SIZE + COLUMN.hits);
  }

  /** `decide` is the comparison as the program wrote it. */
  compare(site: number, left: unknown, right: unknown, decide: (left: unknown, right: unknown) => boolean): boolean {
    const [table, row] = [this.#table, site * ROW_SIZE];
    const outcome = decide(left, right);
    const hasLetters = isLetter(left) && isLetter(right);
    const a = hasLetters ? left.charCodeAt(0) : numberOf(left);
    const b = hasLetters ? right.charCodeAt(0) : numberOf(right);
    this.hit(site);
    // Of other things than numbers, only the outcome is known.
    if (Number.isNaN(a + b) ? outcome : a < b) this.#count(row + COLUMN.less);
    if (a === b) this.#count(row + COLUMN.equal);
    else if (Math.abs(a - b) < Math.abs((table[row + COLUMN.left] as number) - (table[row + COLUMN.right] as number))) {
      table[row + COLUMN.left] = a;
      table[row + COLUMN.right] = b;
    }
    return outcome;
  }

  /** Also readies the next run. */
  takeTrace(): Uint8Array {
    const trace = new Uint8Array(this.#table.slice().buffer);
    this.#table.set(this.#blank);
    return trace;
  }

  #count(cell: number): void {
    this.#table[cell] = (this.#table[cell] as number) + 1;
  }
}

function isLetter(value: unknown): value is string {
  return typeof value === 'string' && value.length === 1;
}

function numberOf(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'bigint' || (typeof value === 'string' && value !== '') ? Number(value) : Number.NaN;
}
