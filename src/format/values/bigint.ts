import { type Bound, type Limit, namesIn, toLimit } from '../bound.ts';
import type { Draw } from '../refit.ts';
import type { Side } from '../types.ts';
import { isInteger } from './int.ts';
import { type Domain, domainOf, type Item } from './item.ts';

/** Longer than any integer in a contest, and short enough that converting it takes no time. */
const MAX_DIGITS = 200_000;

/** A whole number that may lie beyond 2^53. */
export function bigint<Known>(
  min: Bound<Known, bigint | number>,
  max: Bound<Known, bigint | number>,
): Item<bigint, Known> {
  return bigintBetween(toLimit(min), toLimit(max));
}

export function bigintBetween<Known>(low: Limit<number | bigint>, high: Limit<number | bigint>): Item<bigint, Known> {
  return {
    noun: 'an integer',
    boundLabels: { min: low.label, max: high.label },
    needs: namesIn(low, high),
    domain: domainOf([low, high], (fields) => new BigintDomain(BigInt(low.of(fields)), BigInt(high.of(fields)))),
    parse: (token, strict) => (token.length <= MAX_DIGITS && isInteger(token, strict) ? BigInt(token) : undefined),
    print: String,
  };
}

class BigintDomain implements Domain<bigint> {
  readonly min: bigint;
  readonly max: bigint;
  readonly count: number;
  readonly simplest: bigint;

  constructor(min: bigint, max: bigint) {
    this.min = min;
    this.max = max;
    this.count = Number(max - min + 1n);
    this.simplest = this.clamp(0n);
  }

  within(min: number | bigint, max: number | bigint): BigintDomain {
    const low = min > this.min ? BigInt(typeof min === 'number' ? Math.ceil(min) : min) : this.min;
    const high = max < this.max ? BigInt(typeof max === 'number' ? Math.floor(max) : max) : this.max;
    return new BigintDomain(low, high);
  }

  fault(value: unknown): string | undefined {
    if (typeof value !== 'bigint') return `must be a bigint, found ${typeof value}`;
    if (value >= this.min && value <= this.max) return undefined;
    const digits = String(value);
    return `must be between ${this.min} and ${this.max}, found ${digits.length > 40 ? `${digits.slice(0, 40)}...` : digits}`;
  }

  clamp(value: bigint): bigint {
    return value < this.min ? this.min : value > this.max ? this.max : value;
  }

  reaches(value: bigint, side: Side): boolean {
    return value === this[side];
  }

  extreme(side: Side): bigint {
    return this[side];
  }

  uniform({ rng }: Draw): bigint {
    return rng.bigint(this.min, this.max);
  }

  near(value: bigint, spread: number, { rng }: Draw): bigint {
    return rng.bigint(this.clamp(value - BigInt(spread)), this.clamp(value + BigInt(spread)));
  }

  cost(value: bigint): bigint {
    return value < 0n ? 1n - 2n * value : 2n * value;
  }

  distance(value: bigint): bigint {
    return value < this.simplest ? this.simplest - value : value - this.simplest;
  }

  lower(value: bigint, steps: bigint): bigint {
    return value < this.simplest ? value + steps : value - steps;
  }

  shortcuts(value: bigint): bigint[] {
    return value < 0n && -value <= this.max ? [-value] : [];
  }

  alternatives(value: bigint): bigint[] {
    const nearby = [value - 1n, value + 1n, this.simplest, this.max, this.min].map((other) => this.clamp(other));
    return [...new Set(nearby)].filter((other) => other !== value);
  }
}
