import type { Relation } from '../notation/tree.ts';

/** A number, which is a bigint only if it is an integer that a double cannot hold. */
export type Quantity = number | bigint;

/** `floor` and `ceil` divide and round; `distance` is `|a - b|`. */
export type Operator = '+' | '-' | '*' | '/' | 'floor' | 'ceil' | '%' | '^' | 'min' | 'max' | 'distance';

/** A power with more bits than this is beyond every bound. */
const MOST_BITS = 700_000;

const ON_DOUBLES: Record<Operator, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  floor: (left, right) => Math.floor(left / right),
  ceil: (left, right) => Math.ceil(left / right),
  '%': (left, right) => ((left % right) + right) % right,
  '^': (left, right) => (right < 0 ? 1 / Number(compute('^', left, -right)) : left ** right),
  min: Math.min,
  max: Math.max,
  distance: (left, right) => Math.abs(left - right),
};

const modulo = (left: bigint, right: bigint): bigint => ((left % right) + right) % right;

const ON_INTEGERS: Record<Operator, (left: bigint, right: bigint) => bigint> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  floor: (left, right) => (left - modulo(left, right)) / right,
  ceil: (left, right) => (left + modulo(-left, right)) / right,
  '%': modulo,
  '^': (left, right) => left ** right,
  min: (left, right) => (left - right < 0n ? left : right),
  max: (left, right) => (left - right > 0n ? left : right),
  distance: (left, right) => (left < right ? right - left : left - right),
};

/** Exact on integers of any size. */
export function compute(operator: Operator, left: Quantity, right: Quantity): Quantity {
  const rough = ON_DOUBLES[operator](Number(left), Number(right)) + 0;
  const small = typeof left === 'number' && typeof right === 'number' && Math.abs(rough) <= Number.MAX_SAFE_INTEGER;
  // 0.1 + 0.2 is off in its last bits, and the last bit of a power differs between machines.
  if (!isWhole(left) || !isWhole(right)) return Number.isFinite(rough) ? Number(rough.toPrecision(15)) : rough;
  if (operator === '^' && (right < 0 || Number(right) * Math.log2(Math.abs(Number(left))) > MOST_BITS)) return rough;
  if ((small && operator !== '^') || (right === 0 && operator !== '^' && !Number.isFinite(rough))) return rough;
  return quantity(ON_INTEGERS[operator](BigInt(left), BigInt(right)));
}

export function quantity(value: bigint): Quantity {
  return value >= Number.MIN_SAFE_INTEGER && value <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
}

export function isWhole(value: Quantity): boolean {
  return typeof value === 'bigint' || Number.isInteger(value);
}

/** Strings compare as text, with each other. */
export function relates(left: Quantity | string, relation: Relation, right: Quantity | string): boolean {
  if (relation === '<') return left < right;
  if (relation === '<=') return left <= right;
  if (relation === '>') return left > right;
  if (relation === '>=') return left >= right;
  return (left <= right && left >= right) === (relation === '=');
}

export const MIRRORED: Record<Relation, Relation> = {
  '<': '>',
  '<=': '>=',
  '=': '=',
  '!=': '!=',
  '>=': '<=',
  '>': '<',
};
