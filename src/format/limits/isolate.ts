import type { Field } from '../declared.ts';
import type { Relation } from '../notation/tree.ts';
import type { Side } from '../types.ts';
import { type Ranges, rangeOf } from './ranges.ts';
import { apply, constant, digitsIn, fieldsIn, isString, isWord, leavesOf, type Term } from './term.ts';

export interface Comparison {
  readonly left: Term;
  readonly relation: Relation;
  readonly right: Term;
}

/** `low <= high`. */
export type Inequality = readonly [low: Term, high: Term];

/** What a comparison says, as inequalities: `|x| < 5` is `x <= 4` and `-x <= 4`. Undefined if it has no such form. */
export function inequalitiesOf({ left, relation, right }: Comparison): Inequality[] | undefined {
  const isText = (leaf: Term): boolean => leaf.kind === 'field' && !leaf.isLength && isString(leaf.field);
  if (relation === '!=' || leavesOf(left, right).some(isText)) return undefined;
  if (relation === '=') return [...spread(left, right), ...spread(right, left)];
  const [low, high] = relation.startsWith('<') ? [left, right] : [right, left];
  const step = relation.endsWith('=') ? 0 : Number(`1e-${digitsIn(left, right)}`);
  return spread(low, apply('-', high, constant(step)));
}

function spread(low: Term, high: Term): Inequality[] {
  if (low.kind === 'total' && low.how === 'max') return spread(low.of, high);
  if (high.kind === 'total' && high.how === 'min') return spread(low, high.of);
  if (low.kind === 'applied' && low.operator === 'max') return [...spread(low.left, high), ...spread(low.right, high)];
  if (high.kind === 'applied' && high.operator === 'min')
    return [...spread(low, high.left), ...spread(low, high.right)];
  if (low.kind !== 'applied' || low.operator !== 'distance') return [[low, high]];
  return [...spread(apply('-', low.left, low.right), high), ...spread(apply('-', low.right, low.left), high)];
}

/** Solves an inequality for one field: `n * m <= 1e6` bounds `m` from above by `1e6 / n`. */
export function isolate(
  [low, high]: Inequality,
  field: Field,
  ranges: Ranges,
): { side: Side; bound: Term } | undefined {
  const holds = (term: Term): boolean => fieldsIn(term).includes(field);
  if (isWord(field) || fieldsIn(low, high).filter((each) => each === field).length !== 1) return undefined;
  let [term, bound, isUpper] = holds(low) ? [low, high, true] : [high, low, false];
  while (term.kind === 'applied') {
    const { operator, left, right } = term;
    const [inner, other] = holds(left) ? [left, right] : [right, left];
    const scales = rangeOf(other, ranges).min > 0 && digitsIn(low, high) === 0;
    if (operator === '+') bound = apply('-', bound, other);
    else if (operator === '-' && inner === left) bound = apply('+', bound, other);
    else if (operator === '-') [bound, isUpper] = [apply('-', other, bound), !isUpper];
    else if (operator === '*' && scales) bound = apply(isUpper ? 'floor' : 'ceil', bound, other);
    else if (operator !== 'floor' || !scales || inner !== left) return undefined;
    else if (isUpper) bound = apply('-', apply('*', apply('+', bound, constant(1)), other), constant(1));
    else bound = apply('*', bound, other);
    term = inner;
  }
  return term.kind === 'field' ? { side: isUpper ? 'max' : 'min', bound } : undefined;
}
