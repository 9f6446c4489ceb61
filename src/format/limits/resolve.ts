import { didYouMean } from '../../base/suggest.ts';
import type { Field } from '../declared.ts';
import { NotationError } from '../notation/error.ts';
import type { CallNode, CompareNode, CountNode, Expression, Limit, NameNode, Relation } from '../notation/tree.ts';
import { relates } from './arithmetic.ts';
import type { Comparison } from './isolate.ts';
import { apply, constant, type Term, type Total } from './term.ts';
import { isText, type Names, namesIn, toNumber, toTerm } from './terms-of.ts';

/** A limit, and the scope of the brackets that it stands in. */
export interface ScopedLimit {
  readonly limit: Limit;
  readonly scope: string;
}

export interface Link {
  readonly left: Expression;
  readonly relation: Relation;
  readonly right: Expression;
}

/** `1 <= l, r <= n` has four. */
export function linksOf({ terms, relations }: CompareNode): Link[] {
  return relations.flatMap((relation, at) =>
    (terms[at] ?? []).flatMap((left) => (terms[at + 1] ?? []).map((right) => ({ left, relation, right }))),
  );
}

/** Every field of that name that a limit in `scope` can mean. */
export function fieldsNamed({ name, at }: NameNode, scope: string, fields: readonly Field[]): Field[] {
  const named = fields.filter((field) => field.name === name);
  const found = named.filter((field) => field.scope.startsWith(scope) || scope.startsWith(field.scope));
  if (found.length > 0) return found;
  if (named.length > 0)
    throw new NotationError(`${name} belongs to another list`, 'move this limit out of the brackets', at);
  throw unknownName({ kind: 'name', name, at }, fields);
}

export function unknownName({ name, at }: NameNode, fields: readonly Field[]): NotationError {
  const known = [...new Set(fields.map((field) => field.name))];
  const isProduct = name.length > 1 && [...name].every((letter) => known.includes(letter));
  const close = known.filter(
    (each) => each.toLowerCase() === name.toLowerCase() || (each.length > 2 && name.length > 2),
  );
  const cure = isProduct ? `a product is written ${[...name].join('*')}` : `the names are ${known.join(', ')}`;
  return new NotationError(`the layout has no ${name}${didYouMean(name, close)}`, cure, at);
}

/** One comparison for each place of the layout at which all its names are in sight. */
export function resolveLink(link: Link, scope: string, fields: readonly Field[]): Comparison[] {
  const hasOwnI = fields.some(({ name }) => name === 'i');
  const names = [link.left, link.right].flatMap((side) => namesIn(side)).filter(({ name }) => hasOwnI || name !== 'i');
  const subjects = new Set(names.flatMap((name) => fieldsNamed(name, scope, fields)));
  const [first] = names;
  if (first === undefined) return checkConstants(link);
  const found = [...subjects].flatMap((subject) => {
    try {
      return [compare(link, new Lookup(link, subject, scope, fields))];
    } catch (error) {
      if (error instanceof OutOfSight) return [];
      throw error;
    }
  });
  if (found.length > 0) return found;
  const listed = [...new Set([link.left, link.right].flatMap((side) => namesIn(side).map(({ name }) => name)))];
  const cure = 'a limit can relate the values of one entry to each other, and to those before its list';
  throw new NotationError(`${listed.join(' and ')} are never known together`, cure, first.at);
}

function compare({ left, relation, right }: Link, names: Names): Comparison {
  const areTexts = isText(toTerm(left, names)) && isText(toTerm(right, names));
  const convert = areTexts ? toTerm : toNumber;
  return { left: convert(left, names), relation, right: convert(right, names) };
}

function checkConstants(link: Link): never[] {
  const refuse = (node: Expression): never => {
    throw new NotationError('this limit names no value', 'i is the place in a list, as in 1 <= p < i', node.at);
  };
  const { left, right } = compare(link, { value: refuse, total: refuse });
  if (left.kind === 'constant' && right.kind === 'constant' && relates(left.value, link.relation, right.value))
    return [];
  throw new NotationError('this can never hold', 'put ; between one limit and the next', link.left.at);
}

class OutOfSight extends Error {}

/** Looks names up from the last field of a limit. */
class Lookup implements Names {
  private readonly link: Link;
  private readonly subject: Field;
  private readonly scope: string;
  private readonly fields: readonly Field[];

  constructor(link: Link, subject: Field, scope: string, fields: readonly Field[]) {
    this.link = link;
    this.subject = subject;
    this.scope = scope;
    this.fields = fields;
  }

  value(node: NameNode): Term {
    const { subject, fields } = this;
    if (node.name === 'i' && !fields.some(({ name }) => name === 'i')) {
      const list = subject.lists.at(-1);
      if (list === undefined || list.isGraph || subject.dimensions.length > 0) throw new OutOfSight();
      return apply('+', { kind: 'place' }, constant(list.first - 1));
    }
    const field = this.inSight(node.name);
    if (field.isUnwritten && field !== subject && subject.lists.some(({ length }) => length?.field === field.name)) {
      throw new NotationError(`${field.name} is not known until its list has ended`, 'use a constant here', node.at);
    }
    return { kind: 'field', field, isLength: false };
  }

  total(node: CallNode | CountNode): Total {
    const operand = node.kind === 'count' ? node.list : (node.operands[0] as Expression);
    const names = namesIn(operand).map(({ name }) => name);
    const { subject, scope, fields, link } = this;
    const field = fields.findLast(({ name, order }) => names.includes(name) && order <= subject.order);
    if (field === undefined) throw new OutOfSight();
    const inside = new Lookup(link, field, scope, fields);
    const how = node.kind === 'count' ? 'count' : (node.callee as Total['how']);
    const of = (how === 'count' ? toTerm : toNumber)(operand, inside);
    const total = { kind: 'total', how, field, of, word: node.kind === 'count' ? node.word : undefined } as const;
    const result = { ...total, scope: this.scopeOfTotal(total) };
    const isSingle = field.dimensions.length === 0 && !(how === 'count' && isText(of));
    if (!isSingle || field.lists.some((list) => list.scope.length > result.scope.length)) return result;
    throw new NotationError(
      `${field.name} is a single value here, and has no ${how}`,
      `limit ${field.name} itself`,
      node.at,
    );
  }

  /** A cap on a sum holds for the whole of the brackets that it stands in; any other total, for the nearest list. */
  private scopeOfTotal({ how, field, of }: Omit<Total, 'scope'>): string {
    const { link, subject } = this;
    const scopes = ['', ...field.lists.map(({ scope }) => scope), field.scope];
    const deepestAround = (inner: string): string => scopes.findLast((scope) => inner.startsWith(scope)) ?? '';
    if (field !== subject) return deepestAround(subject.scope);
    const others = [link.left, link.right]
      .flatMap((side) => namesIn(side, false))
      .map(({ name }) => this.inSight(name));
    const isOnLeft = namesIn(link.left).some(({ name }) => name === field.name);
    if (how !== 'sum' || !link.relation.startsWith(isOnLeft ? '<' : '>')) {
      const isList = field.dimensions.length > 0 || (how === 'count' && isText(of));
      return isList ? field.scope : (field.lists.at(-2)?.scope ?? '');
    }
    const around = [this.scope, ...others.map(({ scope }) => scope)].map(deepestAround);
    const deepest = around.reduce((one, other) => (other.length > one.length ? other : one));
    // `n * (x; sum(x) <= 9)` can only mean the sum over that list.
    return deepest === field.scope && field.dimensions.length === 0 ? (field.lists.at(-2)?.scope ?? '') : deepest;
  }

  private inSight(name: string): Field {
    const { subject } = this;
    const sees = (field: Field): boolean => field.order <= subject.order && subject.scope.startsWith(field.scope);
    const field = this.fields.findLast((each) => each.name === name && sees(each));
    if (field === undefined) throw new OutOfSight();
    return field;
  }
}
