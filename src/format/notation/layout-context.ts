import type { BlockBuilder } from '../block-builder.ts';
import type { Limit as Length } from '../bound.ts';
import { limitOf } from '../limits/evaluate.ts';
import { asNumber } from '../limits/open-items.ts';
import { apply, constant, digitsIn } from '../limits/term.ts';
import { toNumber } from '../limits/terms-of.ts';
import { NotationError } from './error.ts';
import type { Facts } from './facts.ts';
import {
  type CompareNode,
  type Expression,
  isLayout,
  type Limit,
  type NameNode,
  type Notation,
  type NumberNode,
} from './tree.ts';

/** Where in a description the next step goes. */
export interface Context {
  readonly builder: BlockBuilder;
  readonly facts: Facts;
  /** Every name in the whole layout, as often as it is declared. */
  readonly declared: readonly string[];
  /** Notes a limit that holds where `builder` is. */
  imply(limit: Limit, builder: BlockBuilder): void;
}

/** The context inside a pair of brackets, whose limits are noted. */
export function contextIn(outer: Context, builder: BlockBuilder, notation: Notation): Context {
  const limits = notation.filter((statement): statement is Limit => !isLayout(statement));
  for (const limit of limits) outer.imply(limit, builder);
  return { ...outer, builder, facts: outer.facts.with(limits) };
}

export function declare({ name, at }: Pick<NameNode, 'name' | 'at'>, { builder }: Context): string {
  if (name in Object.prototype) throw new NotationError(`${name} cannot be a name`, 'choose another', at);
  if (!builder.scope.has(name)) return name;
  throw new NotationError(`${name} is declared twice`, 'give each value its own name, and put ; before a limit', at);
}

export function listName(noun: string, { builder, declared }: Context): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? noun : `${noun}${number}`;
    if (!builder.scope.has(name) && !declared.includes(name) && !builder.scope.lists.some((list) => list.name === name))
      return name;
  }
}

export function lengthOf(expression: Expression, { builder: { scope }, declared }: Context): Length {
  const term = toNumber(expression, {
    value: ({ name, at }) => {
      const [field, list] = [scope.find(name), scope.lists.at(-1)];
      if (field?.dimensions.length === 0) return { kind: 'field', field, isLength: false };
      if (field !== undefined)
        throw new NotationError(
          `${name} is a list, and cannot be a length`,
          `put each count before its values: n * (k a[k])`,
          at,
        );
      if (name === 'i' && list !== undefined && !declared.includes('i'))
        return apply('+', { kind: 'place' }, constant(list.first - 1));
      const cure = `put ${name} before this, or if the input does not give it, add "until end"`;
      throw new NotationError(`${name} has not been read at this point`, cure, at);
    },
    total: ({ at }) => {
      throw new NotationError('a length cannot be a total', 'give it a name of its own', at);
    },
  });
  if (digitsIn(term) > 0 || (term.kind === 'constant' && (term.value < 0 || term.value > 1e8))) {
    throw new NotationError('this cannot be a length', 'a length is an integer from 0 to 1e8', expression.at);
  }
  const length = asNumber(limitOf(term));
  return term.kind === 'applied' ? { ...length, of: (fields) => Math.max(0, length.of(fields)) } : length;
}

export function nameNode(name: string, at: number | undefined): NameNode {
  return { kind: 'name', name, at };
}

export function numberNode(value: number): NumberNode {
  return { kind: 'number', digits: String(value) };
}

export function minus(left: Expression, amount: number): Expression {
  return amount === 0 ? left : { kind: 'binary', operator: '-', left, right: numberNode(amount), at: left.at };
}

export function times(left: Expression, right: Expression): Expression {
  return { kind: 'binary', operator: '*', left, right, at: left.at };
}

/** `low <= high`. */
export function compare(low: Expression, high: Expression): CompareNode {
  return { kind: 'compare', terms: [[low], [high]], relations: ['<='] };
}
