import { type Fields, type Limit, PLACE } from '../bound.ts';
import type { Field } from '../declared.ts';
import { NotationError } from '../notation/error.ts';
import type { Side } from '../types.ts';
import { compute, type Quantity, relates } from './arithmetic.ts';
import { type Evaluate, evaluator, limitOf, reader } from './evaluate.ts';
import type { Comparison } from './isolate.ts';
import { apply, isString, isWord, leavesOf, showTerm, type Term } from './term.ts';

/** One limit for several bounds. `outermost` is what is left of a bound by a list, when that list is empty. */
export function tightest(field: Field, side: Side, bounds: readonly Term[], outermost: number): Limit<Quantity> {
  const operator = side === 'min' ? 'max' : 'min';
  const term = bounds.reduce((one, other) => apply(operator, one, other));
  const parts = bounds.map((bound): Evaluate => {
    const [value, list] = [evaluator(bound), wholeListIn(field, bound)];
    if (list === undefined) return value;
    return (fields) => {
      let result: Quantity = outermost;
      for (const each of placesOf(list, fields)) result = compute(operator, result, value(each));
      return result;
    };
  });
  return limitOf(
    term,
    parts.reduce((one, other) => (fields) => compute(operator, one(fields), other(fields))),
  );
}

export function testOf(
  field: Field,
  { left, relation, right }: Comparison,
): { label: string; holds: Evaluate<boolean> } {
  const areTexts = [left, right].every(
    (term) => term.kind === 'field' && !term.isLength && (isString(term.field) || isWord(term.field)),
  );
  const byText = areTexts && (isString(field) || relation === '=' || relation === '!=');
  const [one, other] = [left, right].map((term) =>
    byText && term.kind === 'field' ? (reader(term.field, field) as Evaluate<string>) : evaluator(term, field),
  ) as [Evaluate<Quantity | string>, Evaluate<Quantity | string>];
  const holds: Evaluate<boolean> = (fields, own) => relates(one(fields, own), relation, other(fields, own));
  const list = wholeListIn(field, left, right);
  const holdsForAll: Evaluate<boolean> = (fields, own) => {
    for (const each of placesOf(list as Field, fields)) if (!holds(each, own)) return false;
    return true;
  };
  return { label: `${showTerm(left)} ${relation} ${showTerm(right)}`, holds: list === undefined ? holds : holdsForAll };
}

/** An earlier array in a limit. Beside a list as long, its elements pair up; otherwise the limit holds for all. */
function wholeListIn(field: Field, ...terms: Term[]): Field | undefined {
  const lists = leavesOf(...terms).flatMap((leaf) =>
    leaf.kind === 'field' && leaf.field !== field && leaf.field.dimensions.length > 0 ? [leaf.field] : [],
  );
  const own = (field.dimensions[0] ?? field.lists.at(-1)?.length)?.label;
  const pairsUp = (list: Field): boolean =>
    list.dimensions[0]?.label === own && (field.dimensions.length > 0 || list.scope !== field.scope);
  const awkward = lists.find(
    (list) =>
      list.dimensions.length > 1 || (pairsUp(list) && (field.dimensions.length > 0 || field.lists.at(-1)?.isGraph)),
  );
  if (awkward === undefined) return lists.find((list) => !pairsUp(list));
  const problem = `${field.name} cannot be limited by the elements of ${awkward.name}`;
  throw new NotationError(problem, `limit ${field.name} by single values or constants`);
}

function* placesOf(list: Field, fields: Fields): Generator<Fields> {
  const inner = { ...fields };
  for (let place = (fields[list.name] as unknown[] | undefined)?.length ?? 0; place > 0; place--) {
    inner[PLACE] = place;
    yield inner;
  }
}
