import type { Field, List } from '../declared.ts';
import { NotationError } from '../notation/error.ts';
import type { LettersNode, NameNode, PropertyNode, WordsNode } from '../notation/tree.ts';
import type { Across, Cap } from '../parts/tally.ts';
import type { StringLaws } from '../values/item.ts';
import type { Order } from '../values/order.ts';
import { MIRRORED } from './arithmetic.ts';
import { evaluator, listsOf } from './evaluate.ts';
import { type Comparison, type Inequality, inequalitiesOf } from './isolate.ts';
import { diagonalRule, distinctRule, type RuleMaker, symmetryRule, totalRule } from './list-rules.ts';
import { isOpen } from './open-items.ts';
import { type Ranges, rangeOf } from './ranges.ts';
import { fieldsNamed, type Link, linksOf, resolveLink, type ScopedLimit } from './resolve.ts';
import { counterOf, type Problem, subjectOf } from './solve.ts';
import { apply, constant, isString, isWord, leavesOf, showTerm, type Term, type Total, termOf } from './term.ts';

type Collected = { caps: Cap[]; distinct: string[][]; sorted?: Across['sorted'] };

const ORDERS: Partial<Record<PropertyNode['property'], Order>> = {
  distinct: { distinct: true },
  permutation: { distinct: true },
  sorted: { sorted: true },
  increasing: { sorted: true, distinct: true },
  nonincreasing: { sorted: true, descending: true },
  decreasing: { sorted: true, descending: true, distinct: true },
};

/** The limits of a description, sorted by what enforces each: a field's item, its list, or a rule after that. */
export class Stated implements Problem {
  readonly fields: readonly Field[];
  readonly comparisons: Comparison[] = [];
  readonly distinct: Field[] = [];
  readonly laws = new Map<Field, StringLaws>();
  readonly words = new Map<Field, readonly string[]>();
  /** By the label of an array. */
  readonly orders = new Map<string, Order>();
  /** `after` is the label of a field or a list. */
  readonly rules: { after: string; make: RuleMaker }[] = [];
  private readonly lists = new Map<string, Collected>();
  private readonly totals: (Comparison & { left: Total })[] = [];

  constructor(fields: readonly Field[], limits: readonly ScopedLimit[]) {
    this.fields = fields;
    for (const field of fields)
      if (isString(field) && isOpen(field.column.item)) this.compare(constant(0), termOf(field));
    for (const { limit, scope } of limits) {
      if (limit.kind === 'compare') for (const link of linksOf(limit)) this.addLink(link, scope);
      else if (limit.kind === 'property') this.addProperty(limit, scope);
      else
        for (const name of limit.names)
          for (const field of fieldsNamed(name, scope, fields)) this.addSet(limit, field, name);
    }
  }

  across(scope: string): Collected {
    return this.lists.get(scope) ?? (this.lists.set(scope, { caps: [], distinct: [] }).get(scope) as Collected);
  }

  /** What a sum says of each of its terms, and of how many there can be. */
  implied(ranges: Ranges): Inequality[] {
    return this.totals.flatMap((comparison) => {
      const { left, right, relation } = comparison;
      if (left.how !== 'sum') return [];
      const { min, max } = rangeOf(left.of, ranges);
      const isOneList = listsOf(left).length + left.field.dimensions.length === 1;
      const counter = isOneList ? counterOf(left.field, this.fields) : undefined;
      const times = (each: number): Term[] =>
        counter && each > 0 && Number.isSafeInteger(each) ? [apply('*', termOf(counter), constant(each))] : [];
      const below = relation.startsWith('>') || min < 0 ? [] : [left.of, ...times(min)];
      const above = relation.startsWith('<') ? [] : times(max);
      return relation === '!='
        ? []
        : [...below.map((term): Inequality => [term, right]), ...above.map((term): Inequality => [right, term])];
    });
  }

  private compare(low: Term, high: Term): void {
    this.comparisons.push({ left: low, relation: '<=', right: high });
  }

  private addLink(link: Link, scope: string): void {
    const { left, relation, right } = link;
    if (left.kind === 'call' && left.callee === 'diagonal' && left.operands[0]?.kind === 'name' && relation === '=') {
      const word = right.kind === 'number' ? right.digits : right.kind === 'name' ? right.name : undefined;
      if (word === undefined) throw new NotationError('a diagonal holds one value', 'write diagonal(g) = 0', right.at);
      for (const field of this.squares(left.operands[0], scope)) this.addRule(field, diagonalRule(field, word));
      return;
    }
    for (const comparison of resolveLink(link, scope, this.fields)) {
      const terms = inequalitiesOf(comparison)?.flat() ?? [comparison.left, comparison.right];
      const subject = subjectOf(terms);
      const total = leavesOf(...terms).find((leaf): leaf is Total => leaf.kind === 'total' && leaf.field === subject);
      if (total === undefined) this.comparisons.push(comparison);
      else if (comparison.right !== total) this.addTotal(comparison, total);
      else this.addTotal({ left: total, relation: MIRRORED[relation], right: comparison.left }, total);
    }
  }

  private addTotal(comparison: Comparison, total: Total): void {
    const { left, relation, right } = comparison;
    const { field, of, how } = total;
    const lists = listsOf(total);
    if (left === total) this.totals.push({ ...comparison, left: total });
    // Lengths cannot be lowered once their lists are drawn, so their sums are kept while drawing.
    const isSize = of.kind !== 'field' || of.isLength || field.column.isLength;
    const isCap =
      left === total && how === 'sum' && isSize && lists.length > 0 && !lists.some(({ isGraph }) => isGraph);
    if (isCap && /^[<=]/.test(relation)) {
      const most = evaluator(apply('-', right, constant(relation === '<' ? 1 : 0)));
      for (const { scope } of lists) {
        const share = evaluator({ ...total, scope });
        const name = of.kind === 'field' ? field.name : undefined;
        this.across(scope).caps.push({
          label: showTerm(of),
          field: name,
          of: (entry) => Number(share(entry)),
          most: (fields) => Number(most(fields)),
        });
      }
      if (relation !== '=') return;
    }
    const counted = (): string[] =>
      this.totals.flatMap((each) => (each.left.field === field ? (each.left.word ?? []) : []));
    this.addRule(lists[0] ?? field, (part) => totalRule(comparison, counted())(part));
  }

  private addSet(limit: WordsNode | LettersNode, field: Field, { at }: NameNode): void {
    if (limit.kind === 'letters' && isString(field)) {
      this.addLaws(field, { letters: limit.letters, ...(limit.first !== undefined && { first: limit.first }) });
      return;
    }
    const words = limit.kind === 'words' ? limit.words : [...limit.letters];
    const numbers = words.map(Number).sort((one, other) => one - other);
    if (!isWord(field) && !isString(field)) {
      if (!numbers.every(Number.isSafeInteger))
        throw new NotationError(`${field.name} is a number`, 'list only integers', at);
      this.compare(constant(numbers[0] as number), termOf(field));
      this.compare(termOf(field), constant(numbers.at(-1) as number));
      if (numbers.at(-1) === (numbers[0] as number) + numbers.length - 1) return;
    }
    this.words.set(field, this.words.get(field)?.filter((word) => words.includes(word)) ?? words);
  }

  private addProperty({ property, names, at }: PropertyNode, scope: string): void {
    const order = ORDERS[property];
    if (property === 'distinct' && names.length > 1) {
      this.addDistinctTogether(names, scope);
      return;
    }
    for (const name of names) {
      for (const field of property === 'symmetric'
        ? this.squares(name, scope)
        : fieldsNamed(name, scope, this.fields)) {
        if (property === 'symmetric') this.addRule(field, symmetryRule(field));
        else if (order !== undefined) this.addOrder(field, order, name);
        else if (property !== 'balanced' && property !== 'words') this.requireDeclared(field, property, at);
        else if (isString(field)) this.addLaws(field, { [property]: true });
        else
          throw new NotationError(`${field.name} is no string`, `give it an alphabet: ${field.name} in [a-z]`, name.at);
      }
    }
  }

  /** `decimal` and `parents` choose a field's kind, which only the description that declares it can. */
  private requireDeclared({ name, column: { item } }: Field, property: string, at: number | undefined): void {
    if (property === 'decimal' ? item.digits !== undefined : item.isParent) return;
    const cure =
      property === 'decimal' ? 'say it where the layout is given' : 'it takes a list such as p[n] or p[2..n]';
    throw new NotationError(`${property}() cannot apply to ${name}`, cure, at);
  }

  private addOrder(field: Field, order: Order, { at }: NameNode): void {
    const list = field.lists.at(-1);
    if (order.distinct) this.distinct.push(field);
    if (field.dimensions.length === 1) {
      this.orders.set(field.column.label, { ...this.orders.get(field.column.label), ...order });
    } else if (field.dimensions.length === 0 && list === undefined) {
      throw new NotationError(`${field.name} is a single value`, 'this limit is for a list', at);
    } else if (
      field.dimensions.length === 0 &&
      list !== undefined &&
      !list.isGraph &&
      (!order.sorted || list.scope === field.scope)
    ) {
      const across = this.across(list.scope);
      if (order.sorted && across.sorted)
        throw new NotationError('records can be in order of one value only', 'drop one', at);
      if (order.sorted) across.sorted = { field: field.name, descending: Boolean(order.descending) };
      if (order.distinct) across.distinct.push([field.name]);
    } else if (order.sorted) {
      throw new NotationError(`${field.name} cannot be in order`, 'only a list or a value of a record can', at);
    } else this.addRule(field.dimensions.length > 0 ? field : (list as List), distinctRule([field]));
  }

  private addDistinctTogether(names: readonly NameNode[], scope: string): void {
    const [firsts = [], ...others] = names.map((name) => fieldsNamed(name, scope, this.fields));
    const groups = firsts
      .map((first) => [first, ...others.flatMap((each) => each.filter((field) => field.scope === first.scope))])
      .filter((group) => group.length === names.length)
      .map((group) => group.sort((one, other) => one.order - other.order));
    if (groups.length === 0)
      throw new NotationError('these are not in one list', 'give each a distinct() of its own', names[0]?.at);
    for (const group of groups) {
      const last = group.at(-1) as Field;
      const list = last.lists.at(-1);
      if (group.every(({ dimensions }) => dimensions.length > 0)) this.addRule(last, distinctRule(group));
      else if (list?.isGraph) this.addRule(list, distinctRule(group));
      else if (list !== undefined) this.across(list.scope).distinct.push(group.map(({ name }) => name));
      else {
        // Single values that stand in no list can only differ from each other.
        const terms = group.map((field): Term => ({ kind: 'field', field, isLength: false }));
        this.comparisons.push(
          ...terms.flatMap((right, at) => terms.slice(0, at).map((left) => ({ left, relation: '!=' as const, right }))),
        );
      }
    }
  }

  private squares(name: NameNode, scope: string): Field[] {
    const found = fieldsNamed(name, scope, this.fields);
    if (found.every(({ dimensions: [rows, columns] }) => columns !== undefined && rows?.label === columns.label))
      return found;
    throw new NotationError(`${name.name} is no square matrix`, `declare it as ${name.name}[n][n]`, name.at);
  }

  private addLaws(field: Field, laws: StringLaws): void {
    this.laws.set(field, { ...this.laws.get(field), ...laws });
  }

  private addRule(after: Field | List, make: RuleMaker): void {
    this.rules.push({ after: 'column' in after ? after.column.label : after.scope.slice(0, -1), make });
  }
}
