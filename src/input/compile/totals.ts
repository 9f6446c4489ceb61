import { NotationError } from '../description/error.ts';
import { expressionsWithin, namesIn } from '../description/parts.ts';
import type { Call, Expression, Relation } from '../description/tree.ts';
import { boundTotal } from '../laws/index.ts';
import { type Constraint, type Constraints, showConstraint, type Total } from '../model/constraints.ts';
import { evaluator } from '../model/evaluate.ts';
import { inequalitiesOf, isolate } from '../model/isolate.ts';
import type { Field, List, Scope, Term } from '../model/model.ts';
import { assignment, newState, resetOf } from '../model/state.ts';
import { currentValue, fieldsIn, showTerm, subjectOf, termsWithin } from '../model/terms.ts';
import { dimensionsOf, holderOf, isWithin } from '../model/tree.ts';
import { greatestCommonDivisor, operation, type Quantity } from '../values/quantity.ts';
import { isAboutWhole, toNumber } from './expression.ts';
import { fieldNamesIn, fieldsCalled, Lookup, OutOfSight, type Surroundings } from './lookup.ts';

const COMBINED: Record<string, [combine: (total: Quantity, next: Quantity) => Quantity, start: number]> = {
  sum: [operation('+'), 0],
  count: [operation('+'), 0],
  min: [operation('min'), Infinity],
  max: [operation('max'), -Infinity],
  gcd: [greatestCommonDivisor, 0],
};

/** A total is a state: each value of its field changes it, and it starts afresh with its outermost list. */
export class Totals {
  readonly #constraints: Constraints;
  readonly #unkept = new Set<Total>();

  constructor(constraints: Constraints) {
    this.#constraints = constraints;
  }

  /** `isCapped`: the limit bounds it from above. */
  termOf(call: Call, lookup: Lookup, around: Surroundings, isCapped: boolean): Term {
    const { callee: how, operands, at } = call;
    const [operand, second, third] = operands as [Expression, Expression?, Expression?];
    if (how === 'count' && (operand.kind !== 'name' || second?.kind !== 'text' || third))
      throw new NotationError(
        'count() takes a list and a value',
        'write count(g, "S")',
        (third ?? second ?? operand).at,
      );
    if (how !== 'count' && second)
      throw new NotationError(`${how}() takes one value`, 'give each a limit of its own', second.at);
    const candidates = fieldNamesIn([operand], around).flatMap((name) => fieldsCalled(name, around));
    const given = subjectOf(
      ...candidates.filter(({ order }) => order <= (lookup.subject?.order ?? -1)).map(currentValue),
    );
    if (given === undefined) throw new OutOfSight();
    const isOwn = given === lookup.subject;
    lookup.hasMetSubject ||= isOwn;
    const word = second?.kind === 'text' ? second.text : undefined;
    const isInString = word !== undefined && given.type.kind === 'string';
    if (isInString && !lookup.sees(given)) throw new OutOfSight();
    if (isInString && word.length > 1) return occurrences(given, word);
    const field = isInString ? around.lettersOf(given) : given;
    const of = word === undefined ? toNumber(operand, new Lookup(field, [operand], around)) : occurrences(field, word);
    const over = isOwn && how === 'sum' && isCapped ? cappedScope(field, lookup, around) : lookup.subject?.scope;
    const nearest = dimensionsOf(field);
    const isNearest = isInString || (isOwn && !(how === 'sum' && isCapped));
    const lists = isNearest ? nearest : field.scope.lists.filter((list) => !isWithin(over, list.entry));
    const [first, ...inner] = lists.length === 0 && isOwn ? nearest : lists;
    if (first === undefined)
      throw new NotationError(
        `${field.name} is a single value here, and has no ${how}`,
        `limit ${field.name} itself`,
        at,
      );
    const ofRow = namesIn(operand).find(({ name, indices }) => name === field.name && indices?.length === 1);
    if (ofRow && !isInString && nearest.length > 1 && lists.length > 1)
      throw new NotationError(
        `${how}() cannot be taken over one row of a grid`,
        `leave out the index for the whole grid, or write the rows as a list: n * (${field.name}[m]; ${how}(…))`,
        ofRow.at,
      );
    const name = word === undefined ? `${how}(${showTerm(of)})` : showTerm(of);
    return { kind: 'state', state: this.#totalOf(name, { how, field, of, word, lists: [first, ...inner] }).state };
  }

  /** Starts keeping the totals in a limit. Returns the one that the limit is about, if it is about no later value. */
  keepThoseIn(...terms: Term[]): Total | undefined {
    const totals = termsWithin(...terms).flatMap(
      (term) => (term.kind === 'state' && this.#constraints.totals.get(term.state)) || [],
    );
    for (const total of totals) if (this.#unkept.delete(total)) keep(total);
    const last = totals.toSorted((one, other) => one.field.order - other.field.order).at(-1);
    return last && last.field.order >= (subjectOf(...terms)?.order ?? -1) ? last : undefined;
  }

  /** A limit on a total is checked when its lists have ended, and kept while they are made. */
  limit(total: Total, constraint: Constraint, at: number | undefined): void {
    const { left, relation, right } = constraint;
    const [list] = total.lists;
    if (fieldsIn(left, right).some(({ scope }) => scope.lists.includes(list)))
      throw new NotationError(
        `${showConstraint(constraint)} compares a total with its own parts`,
        'limit each of them alone',
        at,
      );
    this.#constraints.guard(list, list.entry.parent as Scope, constraint);
    for (const inequality of inequalitiesOf(left, relation, right) ?? []) {
      const found = isolate(inequality, (term) => term.kind === 'state' && term.state === total.state, false);
      if (found) boundTotal(total, { ...found, isStated: true }, this.#constraints);
    }
  }

  #totalOf(name: string, parts: Omit<Total, 'state'>): Total {
    const { totals } = this.#constraints;
    const { how, field, of, lists } = parts;
    const known = [...totals.values()].find(
      (each) => each.state.name === name && each.field === field && each.lists[0] === lists[0],
    );
    if (known) return known;
    const state = newState(name, this.#constraints, { isSet: false, isExtreme: how === 'min' || how === 'max' });
    state.depth = field.scope.lists.indexOf(lists[0]);
    state.changes.push({ scope: field.scope, amount: of });
    const total = { state, ...parts };
    totals.set(state, total);
    this.#unkept.add(total);
    return total;
  }
}

function keep({ state, how, field, of, lists }: Total): void {
  const [combine, start] = COMBINED[how] as (typeof COMBINED)[string];
  const next = evaluator(of, field.scope.lists);
  lists[0].resets.push(resetOf(state, start));
  field.scope.body.effects.push(assignment(state, (slots) => combine(slots[state.slot] as Quantity, next(slots))));
}

/** A cap on a sum holds for the whole of the brackets that it stands in, or that the cap is a value of. */
function cappedScope(field: Field, lookup: Lookup, around: Surroundings): Scope {
  const inTotals = lookup.expressions
    .flatMap(expressionsWithin)
    .filter((each) => each.kind === 'call' && isAboutWhole(each));
  const others = fieldNamesIn(lookup.expressions, around).filter((name) => !namesIn(...inTotals).includes(name));
  const scopes = [around.scope, ...others.map((name) => holderOf(lookup.fieldOf(name)))].filter((scope) =>
    isWithin(field.scope, scope),
  );
  return scopes.reduce(
    (one, other) => (isWithin(other, one) ? other : one),
    (field.scope.lists[0] as List | undefined)?.entry.parent ?? field.scope,
  );
}

/** How often a word occurs in a string; of any other value, whether it is that word. */
function occurrences(field: Field, word: string): Term {
  const isString = field.type.kind === 'string';
  return {
    kind: 'call',
    label: `count(${field.name}, "${word}")`,
    operands: [currentValue(field)],
    range: ([length]) => ({ min: 0, max: isString ? (length?.max ?? Infinity) : 1 }),
    compile: ([value]) =>
      isString
        ? (slots) => `${value?.(slots)}`.split(word).length - 1
        : (slots) => (`${value?.(slots)}` === word ? 1 : 0),
  };
}

export function isUpperLimit(call: Call, left: Expression, relation: Relation): boolean {
  return relation.startsWith(expressionsWithin(left).includes(call) ? '<' : '>');
}
