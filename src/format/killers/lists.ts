import { type Draw, sequence } from '../refit.ts';
import type { Domain } from '../values/item.ts';
import { ascending } from '../values/order.ts';

/** Where a type of integer ends, or a product of two does, and the two usual moduli. */
const EDGES = [
  2n ** 31n,
  2n ** 32n,
  2n ** 53n,
  2n ** 63n,
  2n ** 64n,
  46_341n,
  3_037_000_500n,
  1_000_000_007n,
  998_244_353n,
];

/** Values in the order of `ranks`, spread over the whole domain, and all different if it has enough. */
export function inOrder(ranks: (count: number) => number[]): (count: number, domain: Domain, draw: Draw) => unknown[] {
  return (count, domain, draw) => {
    const values = ascendingValues(count, domain, draw);
    return ranks(count).map((rank) => values[rank]);
  };
}

export function ascendingValues(count: number, domain: Domain, draw: Draw): unknown[] {
  const { ints } = domain;
  if (ints === undefined) return sequence(count, () => domain.uniform(draw)).sort(ascending);
  const start = (index: number): number => ints.min + Math.floor(index * ((ints.max - ints.min + 1) / count));
  return sequence(count, (index) => domain.clamp(draw.rng.int(start(index), start(index + 1) - 1)));
}

/** Up to the middle, then down. */
export function organPipe(count: number): number[] {
  return sequence(count, (index) => (2 * index < count ? 2 * index : 2 * (count - index) - 1));
}

/** The middle element is the greatest, in every range that a quicksort which pivots on it comes to. */
export function againstMiddlePivot(count: number): number[] {
  const ranks = sequence(count, (index) => index);
  for (let last = 2; last < count; last++) [ranks[last], ranks[last >> 1]] = [ranks[last >> 1] as number, last];
  return ranks;
}

/** Musser's sequence: the median of the first, middle and last element is the second least, time after time. */
export function againstMedianOfThree(count: number): number[] {
  const half = 2 * Math.floor(count / 4);
  return sequence(count, (index) => {
    if (index >= 2 * half) return index;
    return index >= half ? 2 * (index - half) + 1 : index % 2 === 0 ? index : half + index - 1;
  });
}

export function fewDistinct(kinds: number): (count: number, domain: Domain, draw: Draw) => unknown[] {
  return (count, domain, draw) => {
    const few = ascendingValues(kinds, domain, draw);
    return sequence(count, () => draw.rng.pick(few));
  };
}

export function zigzag(count: number, domain: Domain, draw: Draw): unknown[] {
  const ends = [domain.extreme('max', draw), domain.extreme('min', draw)];
  return sequence(count, (index) => ends[index % 2]);
}

/** The values of a domain that lie beside 2^31, 2^53, 2^63 and the like. */
export function besidePowers(domain: Domain): unknown[] {
  const near = EDGES.flatMap((edge) => [edge - 1n, edge, edge + 1n]).flatMap((value) => [value, -value]);
  return (typeof domain.simplest === 'bigint' ? near : near.map(Number)).filter(
    (value) => domain.fault(value) === undefined,
  );
}

/** Integers from `make`, which is given the part of the domain that doubles can count. */
export function fromIntegers(make: (count: number, min: number, max: number) => number[]) {
  return (count: number, domain: Domain, draw: Draw): unknown[] | undefined => {
    const isBig = typeof domain.simplest === 'bigint';
    if (!isBig && domain.ints === undefined) return undefined;
    const [min, max] = [Number(domain.extreme('min', draw)), Number(domain.extreme('max', draw))];
    const [low, high] = [Math.max(min, -(2 ** 52)), Math.min(max, 2 ** 52)];
    return low > high ? undefined : make(count, low, high).map((key) => domain.clamp(isBig ? BigInt(key) : key));
  };
}
