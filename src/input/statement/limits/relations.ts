import { binary, callOf, expressionsWithin, linksOf, named, namesIn } from '../../description/parts.ts';
import type { Chain, Expression, Name, Relation } from '../../description/tree.ts';
import { printExpression, printNotation } from '../../notation/print.ts';
import { fullName } from '../layout/format-block.ts';
import { isCall, isDots, outerNamesIn } from '../sentence/formula.ts';
import { lengthNamedIn } from '../sentence/sentence.ts';
import type { Values } from './values.ts';

const ORDERS: Partial<Record<Relation, string>> = {
  '<': 'increasing',
  '<=': 'sorted',
  '>': 'decreasing',
  '>=': 'nonincreasing',
  '!=': 'distinct',
};
const CALLS = ['abs', 'negate', 'min', 'max', 'gcd', 'sum'];

/** It only says which places are meant, as `1 ≤ i < j ≤ n` does, or names a list, as `A = (A_1, …, A_N)` does. */
export function isQuantifier({ terms, relations }: Chain, values: Values): boolean {
  const isPlace = (term: Expression): boolean =>
    term.kind === 'name' &&
    !term.indices &&
    /^[ijkq]p?$/.test(term.name) &&
    !values.has(term.name) &&
    !lengthCalled(term, values);
  const [[first], [second]] = terms as [Expression[], Expression[]];
  if (relations.join() === '=' && isCall(second, 'run')) return true;
  if (terms.length > 2) return terms.slice(1, -1).flat().every(isPlace);
  return (
    [first, second].some((term) => term && isPlace(term)) &&
    !namesIn(...terms.flat()).some(({ name }) => values.get(name)?.list)
  );
}

/** The limits, in the notation, that say the same as a formula. Undefined if there are none. */
export function limitsOf(chain: Chain, values: Values): string[] | undefined {
  if (isQuantifier(chain, values)) return [];
  if (chain.terms.flat().some(isDots)) return orderOf(chain, values);
  // Each of `a_1 = a_n = 0` is a limit of its own.
  const fixed = chain.terms.at(-1) ?? [];
  if (chain.terms.length > 2 && chain.relations.every((each) => each === '=') && namesIn(...fixed).length === 0) {
    const each = chain.terms
      .slice(0, -1)
      .map((one) => limitsOf({ ...chain, terms: [one, fixed], relations: ['='] }, values));
    return each.includes(undefined) ? undefined : (each.flat() as string[]);
  }
  const law = chain.relations.length === 1 ? lawOf(chain, values) : digitsOf(chain, values);
  if (law) return [law];
  if (!linksOf(chain).every(({ left, right }) => isOfOnePlace([left, right], values))) return undefined;
  // In `a_{i,j} < i`, only the subscripts tell that i is the outer place.
  const namesPlace = chain.terms
    .flat()
    .flatMap(outerNamesIn)
    .some(({ name }) => name === 'i' && !values.has(name));
  const resolved = (term: Expression): Expression | undefined => {
    const found = resolve(term, values);
    const isCell = namesPlace && term.kind === 'name' && term.indices?.length === 2 && found?.kind === 'name';
    return isCell ? { indices: [named('i'), named('j')], ...found } : found;
  };
  const terms = chain.terms.map((group) =>
    withWholeLists(group, values)
      .flatMap((term) => membersOf(term, values))
      .map(resolved),
  );
  if (terms.flat().includes(undefined)) return undefined;
  const unique = terms.map((group) => [
    ...new Map(group.map((term) => [printExpression(term as Expression), term as Expression])).values(),
  ]);
  // A size is never negative, and the notation would take `0 <= |x|` for the length of a string.
  const isIdle =
    printNotation({ ...chain, terms: unique }).startsWith('0 <= |') &&
    unique.length > 2 &&
    !namesIn(...(unique[1] ?? [])).some(({ name }) => values.get(name)?.isText);
  return [printNotation({ ...chain, terms: unique.slice(+isIdle), relations: chain.relations.slice(+isIdle) })];
}

/** `a_1, a_2, a_3` is all of `a[3]`. */
function withWholeLists(terms: readonly Expression[], values: Values): Expression[] {
  return terms.map((term) => {
    if (term.kind !== 'name') return term;
    const { list, isText } = values.get(term.name) ?? {};
    const count = isText ? undefined : list?.count;
    const elements = terms.filter((each) => each.kind === 'name' && each.name === term.name);
    return count?.kind === 'number' && Number(count.digits) === elements.length ? named(term.name) : term;
  });
}

/** `0 ≤ a_1 < a_2 < … < a_n ≤ 9`. */
function orderOf({ terms, relations }: Chain, values: Values): string[] | undefined {
  const dots = terms.findIndex(([term]) => isDots(term));
  const stems = terms.map(([term]) => (term?.kind === 'name' && term.indices ? term.name : undefined));
  const stem = stems[dots - 1];
  if (stem === undefined) return undefined;
  const [first, last] = [stems.indexOf(stem), stems.lastIndexOf(stem)];
  const isBackwards = /\[\d\]$/.test(printExpression(terms[last]?.[0] ?? named('')));
  const relation = relations[first] ?? '=';
  const law =
    ORDERS[(isBackwards ? relation.replace(/[<>]/, (sign) => (sign === '<' ? '>' : '<')) : relation) as Relation];
  const list = resolve(named(stem), values);
  if (!law || !list || last < dots || new Set(stems.filter(Boolean)).size > 1) return undefined;
  const outer = {
    kind: 'chain' as const,
    terms: terms.toSpliced(first, last - first + 1, [named(stem)]),
    relations: relations.toSpliced(first, last - first),
  };
  const isPinned = outer.relations.includes('=');
  const ends = outer.relations.flatMap((relation, at) => {
    const [left, right] =
      at < first ? [terms[at], terms[at + 1]] : [terms[at + last - first], terms[at + last - first + 1]];
    const link = (ends: (readonly Expression[] | undefined)[], how: Relation): Chain => ({
      kind: 'chain',
      terms: ends as Expression[][],
      relations: [how],
    });
    return relation === '='
      ? [link([left, right], '='), link(outer.terms.slice(at, at + 2), '<=')]
      : link(outer.terms.slice(at, at + 2), relation);
  });
  const bounds = (isPinned ? ends : ends.length > 0 ? [outer] : []).map((each) => limitsOf(each, values));
  return bounds.includes(undefined) ? undefined : [...(bounds.flat() as string[]), `${law}(${printExpression(list)})`];
}

/** A number up to 10^100000 is better drawn as a string of digits. */
function digitsOf({ terms: [, middle, last] }: Chain, values: Values): string | undefined {
  const [name, bound] = [middle?.[0], last?.[0]];
  if (name?.kind !== 'name' || !values.has(name.name) || bound?.kind !== 'binary' || bound.operator !== '^')
    return undefined;
  const [base, exponent] = [printExpression(bound.left), printExpression(bound.right)];
  return base === '10' && !/^\d{1,3}$/.test(exponent)
    ? `${name.name} in [1-9][0-9]; 1 <= |${name.name}| <= ${exponent}`
    : undefined;
}

/** Formulas that compare two elements of one list, or two tuples. */
function lawOf({ terms: [lefts, rights], relations: [relation] }: Chain, values: Values): string | undefined {
  const [left, right] = [lefts?.[0], rights?.[0]];
  if (!left || !right) return undefined;
  const [ones, others] = [left, right].map((term) => (isCall(term, 'tuple') ? term.operands : [term])) as [
    Expression[],
    Expression[],
  ];
  const places = (term: Expression | undefined): string =>
    term?.kind === 'name' ? (term.indices ?? []).map((index) => printExpression(index)).join() : '';
  const stems = (terms: Expression[]): string =>
    terms
      .map((term) => (term.kind === 'name' ? resolveName(named(term.name), values)?.name : undefined) ?? '?')
      .join(', ');
  const [stem, from, to] = [stems(ones), places(ones[0]), places(others[0])];
  if (
    stem === stems(others) &&
    !stem.includes('?') &&
    from !== to &&
    /^[a-z](,[a-z])?$/i.test(from) &&
    /^[a-z]'?p?(,[a-z]'?p?)?$/i.test(to)
  ) {
    if (relation === '=') return from === 'i,j' && to === 'j,i' ? `symmetric(${stem})` : undefined;
    if (relation === '!=') return `distinct(${stem})`;
    return from === 'i' && to === 'j' ? `${ORDERS[relation as Relation]}(${stem})` : undefined;
  }
  if (relation === '!=' && ones.length === 1 && from === 'i' && to === 'j') return `${stems(others)} not in ${stem}`;
  if (relation === '=' && /^([ijk]),\1$/.test(from) && right.kind !== 'name')
    return `diagonal(${stem}) = ${printExpression(right)}`;
  if (relation !== '!=' || ones.length < 2 || ones.length !== others.length || !isOfOnePlace([left, right], values))
    return undefined;
  const gaps = ones.map((one, at) => resolve(callOf('abs', binary('-', one, others[at] as Expression)), values));
  return gaps.includes(undefined)
    ? undefined
    : `${gaps.map((gap) => printExpression(gap as Expression)).join(' + ')} >= 1`;
}

/** `a_i ≤ b_j` is said of every pair, which no limit can say. */
function isOfOnePlace(sides: readonly Expression[], values: Values): boolean {
  const wholes = sides.flatMap(expressionsWithin).filter((term) => isCall(term, 'sum') || isCall(term, 'run'));
  const places = sides
    .flatMap(outerNamesIn)
    .filter((name) => !namesIn(...wholes).includes(name) && !values.has(fullName(name)))
    .map(({ indices = [] }) => namesIn(...indices).flatMap(({ name }) => (values.has(name) ? [] : name)));
  return places.every((one) =>
    places.every((other) => one.every((place) => other.includes(place)) || other.every((place) => one.includes(place))),
  );
}

/** `x_i` stands for `x1` and `x2`, if those are single values. */
export function membersOf(term: Expression, values: Values): Expression[] {
  if (isCall(term, 'abs') && term.operands[0])
    return membersOf(term.operands[0], values).map((each) => callOf('abs', each));
  const name = isCall(term, 'run') ? term.operands[0] : term;
  if (name?.kind !== 'name' || values.has(name.name) || (name === term && values.has(fullName(name)))) return [term];
  const family = [...values.keys()].filter(
    (each) => each.startsWith(name.name) && (name.indices ? /^(\d+|\w)$/ : /^\d+$/).test(each.slice(name.name.length)),
  );
  return family.length > 0 ? family.map((each) => named(each)) : [term];
}

/** The term in the layout's names. */
export function resolve(term: Expression, values: Values): Expression | undefined {
  if (term.kind === 'name')
    return (
      resolveName(term, values) ??
      productOf(term, values) ??
      lengthCalled(term, values) ??
      (/^[ij]$/.test(term.name) && !term.indices ? term : undefined)
    );
  if (term.kind === 'text') return /^-?\d+$/.test(term.text) ? { kind: 'number', digits: term.text } : term;
  if (term.kind === 'binary') {
    const addends = addendsOf(term);
    const isWhole = addends.length > 1 && withWholeLists(addends, values).every((each, at) => each !== addends[at]);
    if (isWhole || expressionsWithin(term).some(isDots)) return totalOf(term, values);
    const [left, right] = [resolve(term.left, values), resolve(term.right, values)];
    return left && right && binary(term.operator, left, right);
  }
  if (term.kind !== 'call') return term;
  const [first] = term.operands;
  if (term.callee === 'run') return first?.kind === 'name' ? resolveName(named(first.name), values) : undefined;
  const operands = term.operands.map((operand) => resolve(operand, values));
  return CALLS.includes(term.callee) && !operands.includes(undefined)
    ? callOf(term.callee, ...(operands as Expression[]))
    : undefined;
}

/** `a_1 + a_2 + … + a_n`. */
function totalOf(term: Expression, values: Values): Expression | undefined {
  const shapes = addendsOf(term)
    .filter((each) => !isDots(each))
    .map((each) => printExpression(each).replace(/\[[^\]]*\]/g, ''));
  const [first] = addendsOf(term);
  const bare = first && JSON.parse(JSON.stringify(first, (key, value) => (key === 'indices' ? undefined : value)));
  const addend = new Set(shapes).size === 1 && shapes.length > 1 ? resolve(bare, values) : undefined;
  return addend && callOf('sum', addend);
}

function addendsOf(term: Expression): Expression[] {
  return term.kind === 'binary' && term.operator === '+' ? [...addendsOf(term.left), term.right] : [term];
}

function resolveName(written: Name, values: Values): Name | undefined {
  const alike = (name: string): string | undefined => {
    const matches = [...values.keys()].filter((each) => each.toLowerCase() === name.toLowerCase());
    return values.has(name) ? name : matches.length === 1 && !/^[ij]$/.test(name) ? matches[0] : undefined;
  };
  if (values.has(fullName(written))) return named(fullName(written));
  const name = alike(written.name) ?? alike(`${written.name}i`);
  if (name === undefined) return undefined;
  const { indices = [] } = written;
  // The statement counts from 0 where the line does not, so any place would be the wrong one.
  if (indices.some((index) => printExpression(index) === '0') && values.get(name)?.list?.first !== 0) return undefined;
  const isPlace = (index: Expression): boolean =>
    index.kind === 'name' && !index.indices && (!values.has(index.name) || /^[ijk]$/.test(index.name));
  if (indices.every(isPlace))
    return new Set(indices.map((index) => printExpression(index))).size === indices.length ? named(name) : undefined;
  const resolved = indices.map((index, at) => {
    const place = named(at === 0 ? 'i' : 'j');
    if (isPlace(index)) return place;
    if (index.kind === 'binary' && isPlace(index.left) && index.right.kind === 'number')
      return { ...index, left: place };
    const found = namesIn(index).every((each) => !each.indices || values.has(fullName(each)));
    return found ? resolve(index, values) : undefined;
  });
  return resolved.includes(undefined) ? undefined : { ...named(name), indices: resolved as Expression[] };
}

function lengthCalled({ name }: Name, values: Values): Expression | undefined {
  const string = [...values.values()].find(
    ({ isText, introduction }) => isText && introduction && lengthNamedIn(introduction.sentence) === name,
  );
  return string && callOf('abs', named(string.name));
}

/** `HW` is H times W. */
function productOf({ name, indices }: Name, values: Values): Expression | undefined {
  const factors = [...name].map((letter) => named(letter));
  if (indices || factors.length < 2 || !factors.every((factor) => values.has(factor.name))) return undefined;
  return factors.reduce<Expression>(
    (product, factor, at) => (at === 0 ? factor : binary('*', product, factor)),
    factors[0] as Name,
  );
}
