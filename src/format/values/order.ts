import { type Draw, sequence } from '../refit.ts';
import type { Domain } from './item.ts';
import { valueSource } from './sample.ts';

export interface Order {
  /** No element is less than the one before it. */
  readonly sorted?: boolean;
  /** With `sorted`: no element is greater than the one before it. */
  readonly descending?: boolean;
  readonly distinct?: boolean;
}

/** The values of a list, in the shape that the draw asks for as far as their order allows. */
export function drawList(count: number, domain: Domain, order: Order, draw: Draw): unknown[] {
  const shaped = draw.shape?.values?.(count, domain, draw);
  const values = shaped ?? sequence(count, valueSource(domain, draw));
  if (order.distinct) separate(values, domain, draw);
  if (order.distinct && shaped === undefined) draw.rng.shuffle(values);
  if (order.sorted) return values.sort(comparing(order));
  const roll = draw.lengths === 'max' ? 2 : draw.rng.int(0, 9);
  if (roll <= 1) values.sort(ascending);
  return roll === 1 ? values.reverse() : values;
}

export function orderFault(
  name: string,
  values: readonly unknown[],
  order: Order,
): { index: number; message: string } | undefined {
  if (order.sorted) {
    const compare = comparing(order);
    const index = values.findIndex((value, at) => at > 0 && compare(values[at - 1], value) > 0);
    const wanted = order.descending ? 'in descending order' : 'sorted';
    if (index >= 0)
      return { index, message: `${name} must be ${wanted}, but ${values[index]} follows ${values[index - 1]}` };
  }
  if (order.distinct) {
    const seen = new Set<unknown>();
    const index = values.findIndex((value) => seen.size === seen.add(value).size);
    if (index >= 0) return { index, message: `${name} has ${values[index]} twice` };
  }
  return undefined;
}

export function comparing({ descending }: Order): (one: unknown, other: unknown) => number {
  return descending ? (one, other) => ascending(other, one) : ascending;
}

export function ascending(one: unknown, other: unknown): number {
  return (one as number) < (other as number) ? -1 : one === other ? 0 : 1;
}

/** Replaces repeats in place: integers by the simplest unused ones, which always works if there are enough. */
export function separate(values: unknown[], domain: Domain, draw: Draw): unknown[] {
  const used = new Set(values);
  const kept = new Set<unknown>();
  const { ints } = domain;
  const freely = draw.shape === undefined ? draw : { ...draw, shape: {} };
  let step = 0;
  const spare = (): unknown =>
    ints === undefined
      ? domain.uniform(freely)
      : domain.clamp(ints.min + (((domain.simplest as number) - ints.min + step++) % domain.count));
  let tries = 20 * values.length + 20;
  values.forEach((value, index) => {
    let unique = value;
    if (kept.has(value)) while (used.has(unique) && tries-- > 0) unique = spare();
    used.add(unique);
    kept.add(unique);
    values[index] = unique;
  });
  return values;
}
