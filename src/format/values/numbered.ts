import type { Draw } from '../refit.ts';
import type { Side } from '../types.ts';
import type { IntDomain } from './int.ts';
import type { Domain } from './item.ts';

export interface Numbering<V> {
  toNumber(value: V): number;
  fromNumber(index: number): V;
  fault(value: unknown): string | undefined;
}

/** Values that stand for integers, and are drawn and shrunk as those: decimals, and choices from a list. */
export function numberedDomain<V>(ints: IntDomain, { toNumber, fromNumber, fault }: Numbering<V>): Domain<V> {
  return {
    count: ints.count,
    simplest: fromNumber(ints.simplest),
    fault,
    clamp: (value: V): V => fromNumber(ints.clamp(toNumber(value))),
    reaches: (value: V, side: Side): boolean => ints.reaches(toNumber(value), side),
    extreme: (side: Side): V => fromNumber(ints.extreme(side)),
    uniform: (draw: Draw): V => fromNumber(ints.uniform(draw)),
    near: (value: V, spread: number, draw: Draw): V => fromNumber(ints.near(toNumber(value), spread, draw)),
    cost: (value: V): number | bigint => ints.cost(toNumber(value)),
    distance: (value: V): bigint => ints.distance(toNumber(value)),
    lower: (value: V, steps: bigint): V => fromNumber(ints.lower(toNumber(value), steps)),
    shortcuts: (value: V): V[] => ints.shortcuts(toNumber(value)).map(fromNumber),
    alternatives: (value: V): V[] => ints.alternatives(toNumber(value)).map(fromNumber),
  };
}
