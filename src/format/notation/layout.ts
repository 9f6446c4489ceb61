import type { BlockBuilder, Describe } from '../block-builder.ts';
import { NotationError } from './error.ts';
import { type Context, contextIn, declare, lengthOf, listName, minus, nameNode, numberNode } from './layout-context.ts';
import { addGraph } from './layout-graph.ts';
import { addField, addList, isSpelt } from './layout-lists.ts';
import {
  type Cell,
  type ChoiceNode,
  type Expression,
  type FieldCell,
  isLayout,
  type Layout,
  type LineNode,
  type Notation,
  type RepeatNode,
  type Until,
} from './tree.ts';

/** Takes the steps that the layout statements of a description stand for. */
export function addLayout(notation: Notation, outer: Context): void {
  const context = contextIn(outer, outer.builder, notation);
  const layouts = notation.filter(isLayout);
  for (const [index, layout] of layouts.entries()) {
    if (
      layout.kind === 'repeat' &&
      layout.until?.length === 0 &&
      (index < layouts.length - 1 || outer.builder.scope.prefix !== '')
    ) {
      throw new NotationError(
        'nothing can follow a list that runs to the end',
        'give it a count, or a line that closes it',
        layout.at,
      );
    }
    if (layout.kind === 'choice' && (layouts.length > 1 || context.builder.scope.prefix === '')) {
      throw new NotationError(
        'operations stand alone in the brackets of a list',
        'write q * (1 i x | 2 l r)',
        layout.at,
      );
    }
    addStatement(layout, context);
  }
}

function addStatement(layout: Layout, context: Context): void {
  if (layout.kind === 'line') addLine(layout, context);
  else if (layout.kind === 'repeat') addRepeat(layout, context);
  else if (layout.kind === 'choice') addChoice(layout, context);
  else addGraph(layout, context);
}

function addLine({ cells }: LineNode, context: Context): void {
  const [first] = cells;
  if (first === undefined) context.builder.text('');
  else if (first.kind === 'field' && cells.length === 1 && first.dimensions.length > 1) addRows(first, context);
  else context.builder.oneLine(() => addCells(cells, context, true));
}

/** `g[n][m]` is a matrix; with more dimensions, or rows that are no matrix's, it is `n * (g[m])`. */
function addRows(cell: FieldCell, context: Context): void {
  const { builder, facts } = context;
  const [rows, ...rest] = cell.dimensions;
  const alphabet = isSpelt(cell, facts) ? facts.alphabet(cell.name) : undefined;
  const needsStrings =
    alphabet?.first !== undefined || alphabet?.letters.includes(' ') || facts.has('balanced', cell.name);
  if (rows === undefined || (rest.length === 1 && !needsStrings)) {
    addList(cell, context, false);
    return;
  }
  const body: Notation = [{ kind: 'line', cells: [{ ...cell, dimensions: rest }] }];
  const count = minus(rows.last, (rows.first ?? 1) - 1);
  builder.repeat(listName('rows', context), lengthOf(count, context), (entry) =>
    addLayout(body, { ...context, builder: entry }),
  );
}

function addCells(cells: readonly Cell[], context: Context, endsLine: boolean): void {
  const { builder, facts } = context;
  for (const [index, cell] of cells.entries()) {
    const isLast = endsLine && index === cells.length - 1;
    if (cell.kind !== 'word' && cell.until?.length === 0 && !isLast) {
      throw new NotationError('nothing can follow a list that runs to the end of its line', 'put ; after it', cell.at);
    }
    if (cell.kind === 'word') builder.text(cell.text);
    else if (cell.kind === 'group') addGroup(cell.cells, { count: cell.count, until: cell.until }, context);
    else if (cell.dimensions.length > 1) {
      throw new NotationError(`${cell.name} takes several lines`, 'put ; before it and after it', cell.at);
    } else if (cell.dimensions.length === 0 || (isSpelt(cell, facts) && !cell.until)) {
      requireWord(cell, context, isLast);
      addField(cell, context, isSingle(cells[index - 1], context), isLast);
    } else {
      requireWord(cell, context, false);
      const [{ first = 1, last } = { last: numberNode(0) }] = cell.dimensions;
      const entries = { count: minus(last, first - 1), until: cell.until, first };
      if (cell.until === undefined && isPlainList(cell.name, context)) addList(cell, context, false);
      else addGroup([{ ...cell, dimensions: [], until: undefined }], entries, context);
    }
  }
}

function isSingle(cell: Cell | undefined, { facts }: Context): boolean {
  return cell?.kind === 'field' && !cell.until && (cell.dimensions.length === 0 || isSpelt(cell, facts));
}

function requireWord({ name, at }: FieldCell, { facts }: Context, isLast: boolean): void {
  if (isLast || !facts.alphabet(name)?.letters.includes(' ')) return;
  throw new NotationError(
    `${name} may hold spaces, so nothing can follow it on its line`,
    'put it last, or take the space out of its alphabet',
    at,
  );
}

/** Whether all its elements have the same limits, so that it can be an array and not a list of records. */
function isPlainList(name: string, { facts, builder, declared }: Context): boolean {
  const varies = (other: string): boolean =>
    other === 'i' ? !declared.includes('i') : builder.scope.find(other)?.dimensions.length === 1;
  return !facts.relatedTo(name).some(varies) && !(facts.alphabet(name) && facts.isTotalled(name));
}

interface Entries {
  readonly count: Expression;
  readonly until?: Until;
  readonly first?: number;
}

function addGroup(cells: readonly Cell[], entries: Entries, context: Context): void {
  const describe: Describe = (entry) => addCells(cells, { ...context, builder: entry }, false);
  addEntries('items', entries, describe, context, true);
}

function addRepeat({ count, body, until }: RepeatNode, context: Context): void {
  const [only, ...others] = body.filter(isLayout);
  const cells = only?.kind === 'line' && others.length === 0 ? only.cells : [];
  const [cell] = cells;
  if (cell?.kind === 'field' && cells.length === 1 && cell.dimensions.length === 0 && until === undefined) {
    const isOnlyOne = context.declared.filter((name) => name === cell.name).length === 1;
    if (isOnlyOne && body.length === 1 && isPlainList(cell.name, context)) {
      addList({ ...cell, dimensions: [{ last: count }] }, context, true);
      return;
    }
  }
  const noun = only?.kind === 'choice' ? 'operations' : others.length > 0 ? 'tests' : 'records';
  addEntries(noun, { count, until }, (entry) => addLayout(body, { ...context, builder: entry }), context, false);
}

function addEntries(
  noun: string,
  { count, until, first }: Entries,
  describe: Describe,
  context: Context,
  sharesLine: boolean,
): void {
  const { builder, facts } = context;
  if (until !== undefined) {
    if (count.kind !== 'name' || builder.scope.has(count.name)) {
      throw new NotationError(
        'a list with until has no count in the input',
        'give its count a new name, and limits: k * (x) until 0; 1 <= k <= 100',
        count.at,
      );
    }
    builder.count(declare(count, context), facts.item(count), {
      until: until.length > 0 ? until.join(' ') : undefined,
    });
  }
  builder.repeat(listName(noun, context), lengthOf(count, context), describe, { first, sharesLine });
}

function addChoice({ lines }: ChoiceNode, context: Context): void {
  const kinds = new Map<string, Describe>();
  for (const { cells, at } of lines) {
    const [first, ...rest] = cells;
    if (first?.kind !== 'word')
      throw new NotationError(
        'each kind of operation starts with its own word',
        'write a number, or a word in quotes: "push" x | "pop"',
        at,
      );
    const [word = '', ...more] = first.text.trim().split(/\s+/);
    if (kinds.has(word))
      throw new NotationError(`two kinds of operation start with ${word}`, 'give each its own first word', at);
    const operands: Cell[] = more.length > 0 ? [{ kind: 'word', text: more.join(' ') }, ...rest] : rest;
    kinds.set(word, (kind: BlockBuilder) => addCells(operands, { ...context, builder: kind }, true));
  }
  declare(nameNode('op', lines[0]?.at), context);
  context.builder.operation(kinds);
}
