import type { NearMiss } from '../../input/edit/aimed.ts';
import type { Rng } from '../../input/values/rng.ts';
import { COLUMN, ROW_SIZE } from '../../language/coverage/trace.ts';

/** An input that was traced. */
export interface Kept {
  text: string;
  table: Float64Array;
}

/** An input to vary, and the comparison to aim at. */
export interface Aim {
  from: Kept;
  miss?: NearMiss;
  /** Nothing has aimed at this comparison before. */
  isFirst?: boolean;
}

/** A branch that the program has taken, or a comparison whose sides have never been equal; with the best input for it. */
interface Goal {
  by: Kept;
  /** Since it was last bettered, or for a branch how often it was seen or varied. The fewer, the more it is varied. */
  tries: number;
  distance: number;
}

const GAP_SHARE = 0.7;
/** After this many tries without gain, a gap starts afresh from another input. */
const TRIES_UNTIL_RESTART = 200;
const RECLOSING_SHARE = 0.35;
const RECENT_RUNS = 128;
const OUTCOMES = 3;

/** What traces have shown so far, and which inputs are therefore worth varying. It depends only on their order. */
export class Goals {
  readonly #branches = new Map<number, Goal>();
  /** By the place of the comparison's row in a table. */
  readonly #gaps = new Map<number, Goal>();
  /** The other comparisons. Their tries count the runs that found their sides equal. */
  readonly #closed = new Map<number, Goal>();
  readonly #recent: Kept[] = [];
  #noted = 0;
  #gainedAt = 0;
  readonly #aimedAt = new Set<number>();
  /** By cell: the value that a side of a comparison has always had, or NaN. */
  readonly #constants = new Map<number, number>();

  get isEmpty(): boolean {
    return this.#branches.size === 0;
  }

  /** How many runs in a row have taken no new branch. */
  get runsSinceGain(): number {
    return this.#noted - this.#gainedAt;
  }

  note(run: Kept): void {
    const { table } = run;
    const known = this.#branches.size;
    this.#recent[this.#noted++ % RECENT_RUNS] = run;
    for (let row = 0; row < table.length; row += ROW_SIZE) {
      const hits = table[row + COLUMN.hits] as number;
      if (hits === 0) continue;
      const [equal, less] = [table[row + COLUMN.equal] as number, table[row + COLUMN.less] as number];
      for (const [outcome, times] of [hits - equal - less, equal, less].entries())
        if (times > 0) noteFeat(this.#branches, row * OUTCOMES + outcome, run);
      if (equal > 0) noteFeat(this.#closed, row, run);
      if (this.#closed.has(row)) this.#gaps.delete(row);
      if (Number.isFinite(table[row + COLUMN.left])) this.#noteSides(row, run);
    }
    if (this.#branches.size > known) this.#gainedAt = this.#noted;
  }

  choose(rng: Rng): Aim {
    if (this.#closed.size > 0 && rng.chance(RECLOSING_SHARE)) {
      // A change often undoes a rare equality that later branches depend on. Closing it again keeps the change.
      const [[row], from] = [leastTried(this.#closed, rng), rng.pick(this.#recent)];
      const miss = from.table[row + COLUMN.equal] === 0 ? this.#missAt(from.table, row, rng) : undefined;
      if (miss) return { from, miss };
    }
    if (this.#gaps.size === 0 || !rng.chance(GAP_SHARE)) {
      const [, branch] = leastTried(this.#branches, rng);
      const { table } = branch.by;
      const row = ROW_SIZE * rng.int(0, table.length / ROW_SIZE - 1);
      return { from: branch.by, miss: this.#missAt(table, row, rng) };
    }
    const [row, gap] = leastTried(this.#gaps, rng);
    if (gap.tries % TRIES_UNTIL_RESTART === 0) gap.distance = Number.POSITIVE_INFINITY;
    const isFirst = !this.#aimedAt.has(row);
    this.#aimedAt.add(row);
    return { from: gap.by, miss: this.#missAt(gap.by.table, row, rng), isFirst };
  }

  /** A side that has never changed is probably a constant, so the other has to move. */
  #missAt(table: Float64Array, row: number, rng: Rng): NearMiss | undefined {
    const [left, right] = [table[row + COLUMN.left] as number, table[row + COLUMN.right] as number];
    if (!Number.isFinite(left)) return undefined;
    const isLeftFixed = this.#constants.get(row + COLUMN.left) === left;
    const isRightFixed = this.#constants.get(row + COLUMN.right) === right;
    return (isLeftFixed === isRightFixed ? rng.chance(0.5) : isRightFixed) ? [left, right] : [right, left];
  }

  #noteSides(row: number, run: Kept): void {
    const [left = 0, right = 0] = [COLUMN.left, COLUMN.right].map((column) => {
      const value = run.table[row + column] as number;
      this.#constants.set(row + column, (this.#constants.get(row + column) ?? value) === value ? value : Number.NaN);
      return value;
    });
    if (this.#closed.has(row)) return;
    const [gap, distance] = [this.#gaps.get(row), Math.abs(left - right)];
    if (gap?.distance === Number.POSITIVE_INFINITY) Object.assign(gap, { by: run, distance });
    else if (!gap || distance < gap.distance) this.#gaps.set(row, { by: run, distance, tries: (gap?.tries ?? 0) >> 1 });
    else if (distance === gap.distance && isAsShort(run, gap.by)) gap.by = run;
  }
}

function noteFeat(feats: Map<number, Goal>, key: number, run: Kept): void {
  const feat = feats.get(key);
  if (!feat) return void feats.set(key, { by: run, tries: 0, distance: 0 });
  feat.tries++;
  if (isAsShort(run, feat.by)) feat.by = run;
}

/** A little longer is allowed, so that the search drifts across a plateau. */
function isAsShort(run: Kept, other: Kept): boolean {
  return run.text.length <= other.text.length + 4;
}

/** Of a few at random. It counts as a try. */
function leastTried(goals: ReadonlyMap<number, Goal>, rng: Rng): [number, Goal] {
  const all = [...goals];
  const few = Array.from({ length: 1 + (all.length >> 1) }, () => rng.pick(all));
  const least = few.reduce((best, each) => (each[1].tries < best[1].tries ? each : best));
  least[1].tries++;
  return least;
}
