import { type Fields, type Limit, PLACE } from '../bound.ts';
import type { Field, List } from '../declared.ts';
import { compute, type Quantity } from './arithmetic.ts';
import { isWord, leavesOf, showTerm, type Term, type Total } from './term.ts';

/** `own` is the value being tried for the field that the term was prepared for. */
export type Evaluate<T = Quantity> = (fields: Fields, own?: unknown) => T;

export function evaluator(term: Term, subject?: Field): Evaluate {
  if (term.kind === 'constant') return () => term.value;
  if (term.kind === 'place') return (fields) => fields[PLACE] as number;
  if (term.kind === 'total') return totaller(term);
  if (term.kind === 'applied') {
    const [left, right] = [evaluator(term.left, subject), evaluator(term.right, subject)];
    return (fields, own) => compute(term.operator, left(fields, own), right(fields, own));
  }
  const value = reader(term.field, subject);
  if (term.isLength) return (fields, own) => (value(fields, own) as string | undefined)?.length as number;
  return isWord(term.field) ? (fields, own) => Number(value(fields, own)) : (value as Evaluate);
}

/** A field's value as it is. That of an earlier array is its element at the entry's own place. */
export function reader(field: Field, subject: Field | undefined): Evaluate<unknown> {
  const { name } = field;
  if (field === subject) return (_, own) => own;
  if (field.dimensions.length === 0) return (fields) => fields[name];
  return (fields) => (fields[name] as unknown[] | undefined)?.[(fields[PLACE] as number) - 1];
}

export function limitOf(term: Term, of: Evaluate = evaluator(term)): Limit<Quantity> {
  const isField = term.kind === 'field' && !term.isLength && !isWord(term.field) && term.field.dimensions.length === 0;
  return {
    label: showTerm(term),
    field: isField ? term.field.name : undefined,
    constant: term.kind === 'constant',
    of,
  };
}

/** The keys of `fields` that evaluating it reads. */
export function namesReadBy(...terms: Term[]): string[] {
  const names = leavesOf(...terms).flatMap((leaf) => {
    if (leaf.kind === 'field') return leaf.field.dimensions.length > 0 ? [leaf.field.name, PLACE] : [leaf.field.name];
    if (leaf.kind === 'total') return [listsOf(leaf)[0]?.name ?? leaf.field.name, ...namesReadBy(leaf.of)];
    return leaf.kind === 'place' ? [PLACE] : [];
  });
  return [...new Set(names)];
}

/** The lists that a total runs over, outermost first. */
export function listsOf({ field, scope }: Total): List[] {
  return field.lists.filter((list) => list.scope.length > scope.length);
}

const COMBINED = { sum: ['+', 0], count: ['+', 0], min: ['min', Infinity], max: ['max', -Infinity] } as const;

function totaller(total: Total): Evaluate {
  const { field, word } = total;
  const [operator, nothing] = COMBINED[total.how];
  const each = word === undefined ? evaluator(total.of, field) : occurrences(word, !isWord(field));
  const lists = listsOf(total);
  const walk = (fields: Fields, depth: number): Quantity => {
    let result: Quantity = nothing;
    const list = lists[depth];
    if (list === undefined) {
      // An operation of another kind has no such field.
      const values = fields[field.name] === undefined ? [] : [fields[field.name]].flat(2);
      for (const value of values) result = compute(operator, result, each(fields, value));
      return result;
    }
    const inner = { ...fields };
    for (const entry of (fields[list.name] as Fields[] | undefined) ?? []) {
      inner[field.name] = undefined;
      result = compute(operator, result, walk(Object.assign(inner, entry), depth + 1));
    }
    return result;
  };
  return (fields) => walk(fields, 0);
}

function occurrences(word: string, withinStrings: boolean): Evaluate {
  return (_, value) =>
    withinStrings && typeof value === 'string' ? value.split(word).length - 1 : Number(String(value) === word);
}
