import type { Field } from '../declared.ts';
import { compute, type Operator, type Quantity } from './arithmetic.ts';

/** An expression whose names have been looked up. */
export type Term = Constant | FieldTerm | Place | Applied | Total;

export interface Constant {
  readonly kind: 'constant';
  readonly value: Quantity;
}

/** A field's value; of a list, one element. */
export interface FieldTerm {
  readonly kind: 'field';
  readonly field: Field;
  /** Set for `|s|`. */
  readonly isLength: boolean;
}

/** The number of the entry, counted from 1. */
export interface Place {
  readonly kind: 'place';
}

export interface Applied {
  readonly kind: 'applied';
  readonly operator: Operator;
  readonly left: Term;
  readonly right: Term;
}

/** One number for all the values of a field: `sum(n)`, `max(a)`, `count(g, "S")`. */
export interface Total {
  readonly kind: 'total';
  readonly how: 'sum' | 'min' | 'max' | 'count';
  readonly field: Field;
  /** What each value contributes. */
  readonly of: Term;
  /** The scope in which it is taken: it runs over the lists between that and the field. */
  readonly scope: string;
  readonly word?: string;
}

export function constant(value: Quantity): Constant {
  return { kind: 'constant', value };
}

export function termOf(field: Field): FieldTerm {
  return { kind: 'field', field, isLength: isString(field) };
}

export function isString({ column }: Field): boolean {
  return column.item.noun === 'a string';
}

export function isWord({ column }: Field): boolean {
  return column.item.noun === 'a word';
}

/** Folds constants, so that `n - 1 + 1` is `n`. */
export function apply(operator: Operator, left: Term, right: Term): Term {
  if (left.kind === 'constant' && right.kind === 'constant')
    return constant(compute(operator, left.value, right.value));
  if (right.kind === 'constant' && (operator === '+' || operator === '-')) {
    const [stem, offset] = splitOffset(left);
    const sum = compute(operator, offset, right.value);
    if (sum === 0) return stem;
    return { kind: 'applied', operator: sum < 0 ? '-' : '+', left: stem, right: constant(sum < 0 ? -sum : sum) };
  }
  if (operator === '+' && left.kind === 'constant') return apply('+', right, left);
  const scales = operator === '*' || operator === 'floor' || operator === 'ceil';
  return scales && right.kind === 'constant' && right.value === 1 ? left : { kind: 'applied', operator, left, right };
}

/** `n - 1` is `n` and -1. */
export function splitOffset(term: Term): [stem: Term, offset: Quantity] {
  if (term.kind !== 'applied' || term.right.kind !== 'constant') return [term, 0];
  if (term.operator === '+') return [term.left, term.right.value];
  return term.operator === '-' ? [term.left, -term.right.value] : [term, 0];
}

/** Its constants, fields and totals, from left to right. */
export function leavesOf(...terms: Term[]): Exclude<Term, Applied>[] {
  return terms.flatMap((term) => (term.kind === 'applied' ? leavesOf(term.left, term.right) : [term]));
}

export function fieldsIn(...terms: Term[]): Field[] {
  return leavesOf(...terms).flatMap((leaf) => ('field' in leaf ? [leaf.field] : []));
}

export function latestOf(fields: readonly Field[]): Field | undefined {
  return fields.toSorted((one, other) => one.order - other.order).at(-1);
}

export function substitute(term: Term, field: Field, by: Term): Term {
  if (term.kind === 'field') return term.field === field ? by : term;
  return term.kind === 'applied'
    ? apply(term.operator, substitute(term.left, field, by), substitute(term.right, field, by))
    : term;
}

/** The most digits after the point that any of its values has. */
export function digitsIn(...terms: Term[]): number {
  const digits = leavesOf(...terms).map((leaf) => {
    if (leaf.kind !== 'constant') return leaf.kind === 'place' ? 0 : (leaf.field.column.item.digits ?? 0);
    return typeof leaf.value === 'bigint' ? 0 : (leaf.value.toFixed(12).replace(/0+$/, '').split('.')[1]?.length ?? 0);
  });
  return Math.max(0, ...digits);
}

const SYMBOLS: Partial<Record<Operator, string>> = { floor: '/', ceil: '/' };

/** As a person would write it. */
export function showTerm(term: Term, nested = false): string {
  if (term.kind === 'constant') return String(term.value);
  if (term.kind === 'place') return 'i';
  if (term.kind === 'field') return term.isLength ? `|${term.field.name}|` : term.field.name;
  if (term.kind === 'total')
    return `${term.how}(${showTerm(term.of)}${term.word === undefined ? '' : `, "${term.word}"`})`;
  const { operator, left, right } = term;
  if (operator === 'min' || operator === 'max') return `${operator}(${showTerm(left)}, ${showTerm(right)})`;
  if (operator === 'distance') return `|${showTerm(apply('-', left, right))}|`;
  if (operator === '-' && left.kind === 'constant' && left.value === 0) return `-${showTerm(right, true)}`;
  const isSum = operator === '+' || operator === '-';
  const text = `${showTerm(left, !isSum)} ${SYMBOLS[operator] ?? operator} ${showTerm(right, true)}`;
  return operator === 'ceil' ? `ceil(${text})` : nested ? `(${text})` : text;
}
