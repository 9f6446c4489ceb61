import type { Draw } from '../refit.ts';
import type { Side } from '../types.ts';
import type { Domain } from './item.ts';

/** How far to look for a multiple, or for any other value that passes. */
const SCAN = 1000n;

/** The values of a domain that meet a condition which is no bound: `u != v`, `n % 2 = 0`, `x*x + y*y <= r*r`. */
export class Sieve<V> implements Domain<V> {
  readonly count: number;
  readonly lengths: Domain['lengths'];
  readonly ints: Domain['ints'];
  private readonly whole: Domain<V>;
  private readonly broken: (value: V) => string | undefined;

  /** `broken` names the condition that a value fails. */
  constructor(whole: Domain<V>, broken: (value: V) => string | undefined) {
    this.whole = whole;
    this.broken = broken;
    this.count = whole.count;
    this.lengths = whole.lengths;
    this.ints = whole.ints;
  }

  get simplest(): V {
    return this.clamp(this.whole.simplest);
  }

  fault(value: unknown): string | undefined {
    const outside = this.whole.fault(value);
    if (outside !== undefined) return outside;
    const condition = this.broken(value as V);
    return condition && `must satisfy ${condition}, found ${String(value).slice(0, 40)}`;
  }

  /** A value near the given one that passes, if one can be found. */
  clamp(wanted: V): V {
    const value = this.whole.clamp(wanted);
    if (this.passes(value)) return value;
    const others = this.lengths === undefined ? this.whole.alternatives(value) : this.otherStrings(value as string);
    const passing = (candidates: V[]): V | undefined => candidates.find((other) => this.passes(other));
    const near = passing(others.filter((other) => this.stepsBetween(value, other) <= 1n));
    return near ?? this.lowered(value) ?? passing(others) ?? value;
  }

  reaches(value: V, side: Side): boolean {
    return this.whole.reaches(value, side) || (this.ints !== undefined && value === this.clamp(this.ints[side] as V));
  }

  extreme(side: Side, draw: Draw): V {
    return this.clamp(this.whole.extreme(side, draw));
  }

  uniform(draw: Draw): V {
    // A second chance keeps the values that fail from all landing on the edge of those that pass.
    const value = this.whole.uniform(draw);
    return this.passes(value) ? value : this.clamp(this.whole.uniform(draw));
  }

  near(value: V, spread: number, draw: Draw): V {
    return this.clamp(this.whole.near(value, spread, draw));
  }

  cost(value: V): number | bigint {
    return this.whole.cost(value);
  }

  distance(value: V): bigint {
    return this.whole.distance(value);
  }

  lower(value: V, steps: bigint): V {
    return this.clamp(this.whole.lower(value, steps));
  }

  shortcuts(value: V): Iterable<V> {
    return this.whole.shortcuts(value);
  }

  alternatives(value: V): V[] {
    return this.whole.alternatives(value).map((other) => this.clamp(other));
  }

  private passes(value: V): boolean {
    return this.broken(value) === undefined;
  }

  private stepsBetween(one: V, other: V): bigint {
    const steps = this.whole.distance(one) - this.whole.distance(other);
    return steps < 0n ? -steps : steps;
  }

  /** Towards the simplest value: by bisection if that one passes, or else step by step. */
  private lowered(value: V): V | undefined {
    const { whole } = this;
    const distance = whole.distance(value);
    if (distance > 0n && this.passes(whole.simplest)) {
      let [failing, passing] = [0n, distance];
      while (passing - failing > 1n) {
        const middle = (failing + passing) / 2n;
        if (this.passes(whole.lower(value, middle))) passing = middle;
        else failing = middle;
      }
      return whole.lower(value, passing);
    }
    for (let steps = 2n; steps <= distance && steps <= SCAN; steps++) {
      if (this.passes(whole.lower(value, steps))) return whole.lower(value, steps);
    }
    return undefined;
  }

  /** One letter shorter or longer, or with another last letter. */
  private otherStrings(word: string): V[] {
    const stem = word.slice(0, -1);
    const endings = this.whole.alternatives(word.slice(-1) as V);
    return [...endings.map((last) => stem + last), stem, word + word.slice(-1)].map((other) =>
      this.whole.clamp(other as V),
    );
  }
}
