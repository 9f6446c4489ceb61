import { fingerprint } from '../../base/fingerprint.ts';
import { type Anatomy, type Axis, type Cell, dissect, rebuild } from '../anatomy.ts';
import type { Fields } from '../bound.ts';
import { isLighter, weight } from '../measure.ts';
import type { Block } from '../parts/block.ts';
import type { Cut, Draw } from '../refit.ts';
import { createRng } from '../rng.ts';

/** Yields candidates, is told whether each still fails, and returns `R`. */
export type Steps<R = void> = Generator<Fields, R, boolean>;
export type Pass = (search: Search) => Steps;
export type Setter = (holder: Cell['holder'], key: Cell['key'], value: unknown) => void;

export interface Edit {
  /** Changes values, at their places before the cuts. */
  readonly change?: (set: Setter) => void;
  readonly cuts?: readonly Cut[];
  readonly contract?: boolean;
}

/** The caller can only stop at a yield, so a pass gives up after this many values' worth of unusable candidates. */
const PATIENCE = 4_000_000;

/** The smallest failing input so far, and the gate that every candidate goes through. */
export class Search {
  best: Fields;
  /** Whether `contract` can make a difference in this format. */
  readonly canContract: boolean;
  private readonly block: Block;
  private bestWeight: number[];
  /** A private copy of `best`, edited in place and restored for each candidate. */
  private draft: { value: Fields; anatomy: Anatomy } | undefined;
  private readonly tried = new Set<number>();
  private wasted = 0;

  constructor(block: Block, value: Fields) {
    this.block = block;
    this.best = value;
    this.canContract = block.columns.some(({ item }) => item.contracts);
    this.bestWeight = weight(block, value);
  }

  get anatomy(): Anatomy {
    return this.openDraft().anatomy;
  }

  /** The number of values in the best input. */
  get size(): number {
    return this.bestWeight[0] ?? 0;
  }

  get stalled(): boolean {
    return this.wasted > PATIENCE;
  }

  isOutermost({ holder }: Axis): boolean {
    return holder === this.openDraft().value;
  }

  startPass(): void {
    this.wasted = 0;
  }

  /** Offers an edit of the best input, if the result is valid, smaller and new. Returns whether it was kept. */
  *attempt(edit: Edit): Steps<boolean> {
    if (this.stalled) return false;
    this.wasted += this.size + 20;
    const candidate = this.apply(edit);
    if (this.block.check(candidate) !== undefined) return false;
    const candidateWeight = weight(this.block, candidate);
    if (!isLighter(candidateWeight, this.bestWeight)) return false;
    if (this.tried.size === this.tried.add(keyOf(this.block.write(candidate))).size) return false;
    this.wasted = 0;
    if (!(yield candidate)) return false;
    this.best = candidate;
    this.bestWeight = candidateWeight;
    this.draft = undefined;
    return true;
  }

  private apply({ change, cuts, contract }: Edit): Fields {
    const { value } = this.openDraft();
    const undo: unknown[] = [];
    change?.((holder, key, to) => {
      undo.push(holder[key], key, holder);
      holder[key] = to;
    });
    const candidate = rebuild(this.block, value, { draw: plainDraw(), cuts, contract });
    while (undo.length > 0) (undo.pop() as Cell['holder'])[undo.pop() as Cell['key']] = undo.pop();
    return candidate;
  }

  private openDraft(): { value: Fields; anatomy: Anatomy } {
    if (this.draft === undefined) {
      const value = rebuild(this.block, this.best, { draw: plainDraw() });
      this.draft = { value, anatomy: dissect(this.block, value) };
    }
    return this.draft;
  }
}

/** Whatever a rebuild has to make up is minimal, and the same every time. */
function plainDraw(): Draw {
  return { rng: createRng('shrink'), maxSize: 1, lengths: 'min', values: 'min' };
}

/** 53 bits stand in for a text that may take megabytes. */
function keyOf(text: string): number {
  const [low, high] = fingerprint(text);
  return (high >>> 11) * 0x1_0000_0000 + (low >>> 0);
}
