import type { Fields } from './bound.ts';
import type { Block } from './parts/block.ts';
import type { Column, Visitor } from './parts/part.ts';
import type { BoundReach, Scalar, Side } from './types.ts';

const SIDES: readonly Side[] = ['min', 'max'];
const LOW_BITS = 48n;
const LOW_LIMIT = 0x1_0000_0000_0000;

/** The number of values, the sum of the lengths, then the total cost in two halves, since it may pass 2^53. */
export function weight(block: Block, value: Fields): number[] {
  let count = 0;
  let lengths = 0;
  let small = 0;
  let large = 0n;
  block.visit(value, value, (column, domain, holder, key) => {
    const values = valuesAt(holder, key);
    count += values.length;
    if (column.isLength) lengths += values[0] as number;
    if (domain.lengths !== undefined) for (const word of values) count += (word as string).length - 1;
    if (column.listCost !== undefined) {
      large += column.listCost(values);
      return;
    }
    let sum = 0;
    for (const each of values) {
      const cost = domain.cost(each);
      if (typeof cost === 'number' && sum + small + cost < LOW_LIMIT) sum += cost;
      else large += BigInt(cost);
    }
    small += sum;
  });
  const total = large + BigInt(small);
  return [count, lengths, Number(total >> LOW_BITS), Number(BigInt.asUintN(Number(LOW_BITS), total))];
}

export function isLighter(one: readonly number[], other: readonly number[]): boolean {
  const index = one.findIndex((part, at) => part !== other[at]);
  return index >= 0 && (one[index] as number) < (other[index] as number);
}

export function dimension(block: Block, value: Fields, ignored: readonly Column[] = []): number {
  let largest = 1;
  const visitor: Visitor = (column, domain, holder, key) => {
    if (column.isLength && !ignored.includes(column)) largest = Math.max(largest, valuesAt(holder, key)[0] as number);
    if (domain.lengths === undefined || column.item.length !== undefined) return;
    for (const word of valuesAt(holder, key)) largest = Math.max(largest, (word as string).length);
  };
  visitor.wants = ({ isLength, item }) => isLength || item.noun === 'a string';
  block.visit(value, value, visitor);
  return largest;
}

/** Bounds may rise or fall with the fields before them, so look with those at both ends. */
export function sizeRange(block: Block, ignored: readonly Column[] = []): { minSize: number; maxSize: number } {
  const least = new Map<Column, number>();
  let maxSize = 1;
  for (const side of SIDES) {
    block.survey({}, side, (column, min, max) => {
      if (Number.isFinite(min)) least.set(column, Math.min(min, least.get(column) ?? min));
      if (Number.isFinite(max) && !ignored.includes(column)) maxSize = Math.max(maxSize, max);
    });
  }
  return { minSize: Math.max(1, ...least.values()), maxSize };
}

export function greatestLengths(block: Block): Record<string, number> {
  const greatest: Record<string, number> = {};
  for (const side of SIDES) {
    block.survey({}, side, ({ label }, _, max) => {
      if (Number.isFinite(max)) greatest[label] = Math.max(max, greatest[label] ?? 0);
    });
  }
  return greatest;
}

/** Very many tiny tests are not the largest input, and nor is one long test where there may be far more tests. */
export function isFullSize(block: Block, value: Fields, testCounters: readonly Column[]): boolean {
  const { maxSize } = sizeRange(block);
  if (maxSize === 1) return boundsReached(block, value).some(({ side, reached }) => side === 'max' && reached);
  const longest = sizeRange(block, testCounters).maxSize;
  if (dimension(block, value, testCounters) < longest) return false;
  return longest === maxSize || (weight(block, value)[0] ?? 0) >= maxSize;
}

export function boundsReached(block: Block, value: Fields): BoundReach[] {
  const reached = { min: new Set<Column>(), max: new Set<Column>() };
  block.visit(value, value, (column, domain, holder, key) => {
    for (const side of SIDES) {
      if (reached[side].has(column)) continue;
      if (valuesAt(holder, key).some((each) => domain.reaches(each, side))) reached[side].add(column);
    }
  });
  return block.columns.flatMap((column) =>
    SIDES.map((side) => ({
      field: column.label,
      side,
      bound: column.item.boundLabels[side],
      reached: reached[side].has(column),
    })),
  );
}

export function scalars(block: Block, value: Fields): Scalar[] {
  const found: Scalar[] = [];
  block.visit(value, value, (_, { ints }, holder, name) => {
    if (holder !== value || name === undefined || ints === undefined) return;
    found.push({ name, value: value[name] as number, min: ints.min, max: ints.max });
  });
  return found;
}

function valuesAt(holder: Fields | unknown[], key: string | undefined): unknown[] {
  return key === undefined ? (holder as unknown[]) : [(holder as Fields)[key]];
}
