import type { Field } from '../declared.ts';
import type { Term } from './term.ts';

/** What is sure of a value, whatever the input. Roughly, beyond 2^53. */
export interface Range {
  readonly min: number;
  readonly max: number;
}

export type Ranges = ReadonlyMap<Field, Range>;

export const ANY: Range = { min: -Infinity, max: Infinity };

export function rangeOf(term: Term, ranges: Ranges): Range {
  if (term.kind === 'constant') return { min: Number(term.value), max: Number(term.value) };
  if (term.kind === 'field') return ranges.get(term.field) ?? ANY;
  if (term.kind === 'place') return { min: 1, max: 2 ** 31 };
  if (term.kind === 'total') {
    if (term.how === 'count') return { min: 0, max: 2 ** 31 };
    const each = rangeOf(term.of, ranges);
    return term.how === 'sum' ? { min: Math.min(0, each.min * 2 ** 22), max: Math.max(0, each.max * 2 ** 22) } : each;
  }
  const [left, right] = [rangeOf(term.left, ranges), rangeOf(term.right, ranges)];
  const corners = (combine: (one: number, other: number) => number): Range => {
    // NaN is zero times infinity, or infinity over infinity: the other corners have the extremes.
    const values = [left.min, left.max].flatMap((one) =>
      [right.min, right.max].map((other) => combine(one, other) || 0),
    );
    return { min: Math.min(...values), max: Math.max(...values) };
  };
  switch (term.operator) {
    case '+':
      return { min: left.min + right.min, max: left.max + right.max };
    case '-':
      return { min: left.min - right.max, max: left.max - right.min };
    case 'distance':
      return { min: 0, max: Math.max(left.max - right.min, right.max - left.min) };
    case '*':
      return corners((one, other) => one * other);
    case 'min':
    case 'max':
      return corners(Math[term.operator]);
    case '%':
      return right.min > 0 ? { min: 0, max: right.max } : ANY;
    case '^':
      return left.min >= 0 ? corners((one, other) => one ** other) : ANY;
    default: {
      const round = term.operator === '/' ? Number : Math[term.operator];
      return right.min > 0 ? corners((one, other) => round(one / other)) : ANY;
    }
  }
}

/** The constant bounds that a field's item has of itself. */
export function declaredRange({ column: { item } }: Field): Range {
  const [min, max] = [item.boundLabels.min, item.boundLabels.max].map((label) => Number(label.replace('length ', '')));
  if (item.noun === 'a word') return ANY;
  return { min: Number.isNaN(min) ? ANY.min : (min as number), max: Number.isNaN(max) ? ANY.max : (max as number) };
}

export function overlap(one: Range, other: Range): Range {
  // Infinity minus infinity is NaN, which says nothing.
  const [min, max] = [Math.max(one.min, other.min), Math.min(one.max, other.max)];
  return { min: Number.isNaN(min) ? one.min : min, max: Number.isNaN(max) ? one.max : max };
}
