import { oneOf } from '../values/choice.ts';
import { NotationError } from './error.ts';
import type { Facts } from './facts.ts';
import { type Context, compare, declare, lengthOf, minus, nameNode, numberNode, times } from './layout-context.ts';
import type { Dimension, Expression, FieldCell } from './tree.ts';

/** Whether its last index counts characters: `s[n]` is then one string, and `g[n][m]` a grid. */
export function isSpelt({ name, dimensions }: FieldCell, facts: Facts): boolean {
  return dimensions.length > 0 && facts.alphabet(name) !== undefined && !facts.hasLength(name);
}

/** One value, on the line of the value before it if `continues`. */
export function addField(cell: FieldCell, context: Context, continues: boolean, isLast: boolean): void {
  const { builder, facts } = context;
  const name = declare(cell, context);
  const length: Expression = { kind: 'call', callee: 'abs', operands: [nameNode(name, cell.at)] };
  const [dimension] = cell.dimensions;
  if (dimension !== undefined) {
    const count = countOf(dimension);
    lengthOf(count, context);
    context.imply({ kind: 'compare', terms: [[length], [count]], relations: ['='] }, builder);
    const isAllBrackets = /^[()[\]{}<>]+$/.test(facts.alphabet(name)?.letters ?? '');
    const parity: Expression = { kind: 'binary', operator: '%', left: count, right: numberNode(2) };
    if (facts.has('balanced', name) && isAllBrackets)
      context.imply({ kind: 'compare', terms: [[parity], [numberNode(0)]], relations: ['='] }, builder);
  }
  // A string is empty only where a limit says that it may be.
  if (facts.alphabet(name) && dimension === undefined && !(isLast && facts.mayBeEmpty(name)))
    context.imply(compare(numberNode(1), length), builder);
  const list = builder.scope.lists.at(-1)?.length?.field;
  if (facts.has('permutation', name)) {
    if (list === undefined)
      throw new NotationError(`${name} is no list that a field counts`, `write ${name}[n]`, cell.at);
    implyPlaces(cell, nameNode(list, cell.at), context);
  }
  const items = { [name]: facts.item(cell) };
  if (continues) builder.sameLine(items);
  else builder.line(items);
}

/** An array or a matrix. */
export function addList(cell: FieldCell, context: Context, onePerLine: boolean): void {
  const { builder, facts } = context;
  const name = declare(cell, context);
  const [rows, columns] = cell.dimensions.map(countOf) as [Expression, Expression?];
  const length = lengthOf(rows, context);
  const [letter, ...letters] = isSpelt(cell, facts) && columns ? (facts.alphabet(name)?.letters ?? '') : '';
  if (letter === undefined && facts.alphabet(name) && !(onePerLine && facts.mayBeEmpty(name))) {
    context.imply(
      compare(numberNode(1), { kind: 'call', callee: 'abs', operands: [nameNode(name, cell.at)] }),
      builder,
    );
  }
  if (columns !== undefined) {
    if (facts.has('permutation', name)) implyPlaces(cell, times(rows, columns), context);
    const item = letter === undefined ? facts.item(cell) : oneOf(letter, ...letters);
    builder.matrix(name, length, lengthOf(columns, context), item, { packed: letter !== undefined });
  } else if (facts.has('permutation', name)) {
    builder.permutation(name, length, { base: facts.least(name) === 0 ? 0 : 1, onePerLine });
  } else if (facts.has('parents', name)) {
    const listsRoot = cell.dimensions[0]?.first === undefined && !(rows.kind === 'binary' && rows.operator === '-');
    const least = facts.least(name) ?? (listsRoot ? 0 : 1);
    const highest = minus(rows, -least);
    context.imply(
      { kind: 'compare', terms: [[numberNode(least)], [nameNode(name, cell.at)], [highest]], relations: ['<=', '<='] },
      builder,
    );
    builder.parents(name, length, facts.item(cell), { base: least + Number(listsRoot), listsRoot, onePerLine });
  } else builder.array(name, length, facts.item(cell), { onePerLine });
}

function countOf({ first = 1, last }: Dimension): Expression {
  return minus(last, first - 1);
}

function implyPlaces({ name, at }: FieldCell, count: Expression, context: Context): void {
  const base = context.facts.least(name) === 0 ? 0 : 1;
  context.imply(compare(numberNode(base), nameNode(name, at)), context.builder);
  context.imply(compare(nameNode(name, at), minus(count, 1 - base)), context.builder);
}
