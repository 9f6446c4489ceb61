import { type Bound, type Limit, namesIn, toLimit } from '../bound.ts';
import { type Draw, movedPlace, totalCut } from '../refit.ts';
import type { Side } from '../types.ts';
import { type Domain, domainOf, type Item } from './item.ts';

/** A whole number from `min` to `max`. */
export function int<Known>(min: Bound<Known>, max: Bound<Known>): Item<number, Known> {
  for (const bound of [min, max]) {
    if (typeof bound === 'number' && !(Math.abs(bound) <= Number.MAX_SAFE_INTEGER)) {
      throw new RangeError(`int() cannot hold ${bound} exactly: use bigint()`);
    }
  }
  return between(toLimit(min), toLimit(max));
}

export interface PositionOptions {
  /** The number of the first place. Default 1. */
  readonly base?: 0 | 1;
  /** An earlier position that this one does not precede. */
  readonly from?: string;
  /** An earlier `extent` field: that many places, starting here, must fit on the axis. */
  readonly extent?: string;
}

/** A place along the axis whose length is the field `axis`. It keeps pointing at its element when others go. */
export function position(axis: string, { base = 1, from, extent: span }: PositionOptions = {}): Item<number, unknown> {
  const last: Limit = {
    label: span === undefined ? `${axis}${base ? '' : ' - 1'}` : `${axis} - ${span}${base ? ' + 1' : ''}`,
    field: axis,
    constant: false,
    of: (fields) => (fields[axis] as number) - (span === undefined ? 1 : (fields[span] as number)) + base,
  };
  const item = between(toLimit<unknown, number>(from ?? base), last);
  return {
    ...item,
    needs: span === undefined ? item.needs : [...item.needs, span],
    follow: (value, _, { active }) => {
      const cuts = active[axis];
      return cuts === undefined ? value : movedPlace(value - base, cuts) + base;
    },
  };
}

/** A number of consecutive places along an axis, from 1 to all of them. */
export function extent(axis: string): Item<number, unknown> {
  return {
    ...int(1, axis),
    contracts: true,
    follow: (value, _, refit) => value - (refit.contract ? totalCut(refit.active[axis]) : 0),
  };
}

export function between(min: Limit, max: Limit): Item<number, unknown> {
  return {
    noun: 'an integer',
    boundLabels: { min: min.label, max: max.label },
    needs: namesIn(min, max),
    from: min.field,
    axis: max.field,
    domain: domainOf([min, max], (fields) => new IntDomain(Math.ceil(min.of(fields)), Math.floor(max.of(fields)))),
    parse: (token, strict) => {
      const digit = token.charCodeAt(0) - 48;
      if (token.length === 1 && digit >= 0 && digit <= 9) return digit;
      return isInteger(token, strict) ? Number(token) + 0 : undefined;
    },
    print: String,
  };
}

export function isInteger(token: string, strict: boolean): boolean {
  return (strict ? /^(?:0|-?[1-9]\d*)$/ : /^[+-]?\d+$/).test(token);
}

export class IntDomain implements Domain<number> {
  readonly min: number;
  readonly max: number;
  readonly count: number;
  readonly simplest: number;

  constructor(min: number, max: number) {
    // Adding zero turns -0 into 0.
    this.min = min + 0;
    this.max = max + 0;
    this.count = max - min + 1;
    this.simplest = this.clamp(0);
  }

  get ints(): this {
    return this;
  }

  within(min: number | bigint, max: number | bigint): IntDomain {
    return new IntDomain(Math.max(this.min, Math.ceil(Number(min))), Math.min(this.max, Math.floor(Number(max))));
  }

  fault(value: unknown): string | undefined {
    if (typeof value === 'number' && value >= this.min && value <= this.max && Number.isInteger(value))
      return undefined;
    if (typeof value !== 'number' || value % 1 > 0 || value % 1 < 0) return `must be an integer, found ${value}`;
    return `must be between ${this.min} and ${this.max}, found ${value}`;
  }

  clamp(value: number): number {
    return Math.max(this.min, Math.min(this.max, value));
  }

  reaches(value: number, side: Side): boolean {
    return value === this[side];
  }

  extreme(side: Side): number {
    return this[side];
  }

  uniform({ rng }: Draw): number {
    return rng.int(this.min, this.max);
  }

  near(value: number, spread: number, { rng }: Draw): number {
    return rng.int(this.clamp(value - spread), this.clamp(value + spread));
  }

  cost(value: number): number | bigint {
    if (Math.abs(value) > 1e15) return 2n * BigInt(Math.abs(value)) + (value < 0 ? 1n : 0n);
    return value < 0 ? 1 - 2 * value : 2 * value;
  }

  distance(value: number): bigint {
    return BigInt(Math.abs(value - this.simplest));
  }

  lower(value: number, steps: bigint): number {
    return value < this.simplest ? value + Number(steps) : value - Number(steps);
  }

  shortcuts(value: number): number[] {
    return value < 0 && -value <= this.max ? [-value] : [];
  }

  alternatives(value: number): number[] {
    const nearby = [value - 1, value + 1, this.simplest, this.max, this.min].map((other) => this.clamp(other));
    return [...new Set(nearby)].filter((other) => other !== value);
  }
}
