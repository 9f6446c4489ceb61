import { binary, literal, minus, named, sequenceOf } from '../../description/parts.ts';
import type { Expression, FixedText, Name, Node, Repeat, Sequence } from '../../description/tree.ts';
import { printExpression } from '../../notation/print.ts';
import { DOTS, nameOf } from '../sentence/formula.ts';
import type { Token } from '../sentence/tokens.ts';
import { listOf, valueNamed } from './nodes.ts';

/** `a_1 … a_n`, or of several names `x_1 y_1 … x_n y_n`. A single value is a run with no `last`. */
interface Run {
  readonly names: readonly Name[];
  readonly last?: Name;
  readonly isPacked?: boolean;
}

type Cell = Run | FixedText;
/** Undefined for a line of dots. */
type Row = readonly Cell[] | undefined;

const FEWEST_IN_A_LIST = 3;

/** Whether the tokens are a line of a format block, such as `a_1 a_2 … a_n`. */
export function isFormatLine(tokens: readonly Token[]): boolean {
  const isPart = ({ kind, text }: Token): boolean =>
    kind !== 'word' && (kind !== 'symbol' || /^[…⋮⋱:,.|/-]$/.test(text));
  return tokens.length > 0 && tokens.every(isPart);
}

/** The lines of the input that the lines of a format block stand for. */
export function linesOfBlock(block: readonly (readonly Token[])[]): Node[] {
  const rows = block.map(rowOf).filter((row, at, all) => row || all[at - 1]);
  const lines: Node[] = [];
  for (let at = 0; at < rows.length; ) {
    const stretch = stretchAt(rows, at);
    const row = rows[at];
    if (stretch) lines.push(repeatOf(stretch.copies));
    else if (row) lines.push(lineOf(row, false));
    at = stretch?.end ?? at + 1;
  }
  return lines;
}

function rowOf(all: readonly Token[]): Row {
  const tokens = all.filter(({ kind, text }) => kind !== 'symbol' || text === DOTS);
  if (tokens.every(({ kind }) => kind === 'symbol')) return undefined;
  const names = tokens.map((token) => (token.kind === 'name' ? nameOf(token) : undefined));
  const cells: Cell[] = [];
  for (let at = 0; at < tokens.length; ) {
    const [token, name] = [tokens[at] as Token, names[at]];
    const found = name?.indices && runAt(tokens, names, at);
    if (found) cells.push(found.run);
    else if (name) cells.push({ names: [name] });
    else if (token.kind !== 'symbol') cells.push({ kind: 'text', text: token.text });
    at = found ? found.end : at + 1;
  }
  return cells;
}

function runAt(
  tokens: readonly Token[],
  names: readonly (Name | undefined)[],
  start: number,
): { run: Run; end: number } | undefined {
  const first = names[start] as Name;
  const period =
    names
      .slice(start + 1)
      .filter(Boolean)
      .findIndex((name) => name?.name === first.name) + 1;
  const stems = names.slice(start, start + period);
  if (period === 0 || !stems.every((name) => name?.indices)) return undefined;
  let [end, count, hasDots] = [start, 0, false];
  for (; end < tokens.length; end++) {
    if (tokens[end]?.text === DOTS) hasDots = true;
    else if (names[end]?.name === stems[count % period]?.name) count++;
    else break;
  }
  const last = names[end - 1];
  if (
    !last?.indices ||
    count % period !== 0 ||
    (!hasDots && (period > 1 || count < FEWEST_IN_A_LIST || last.indices.at(-1)?.kind !== 'number'))
  )
    return undefined;
  const isPacked =
    period === 1 &&
    tokens
      .slice(start + 1, end)
      .some((token, at) => !token.isSpaced && token.kind === 'name' && tokens[start + at]?.kind === 'name');
  return { run: { names: stems as Name[], last, isPacked }, end };
}

/** Rows that differ only in their subscripts have the same. */
function signatureOf(row: Row): string {
  const stems = row?.flatMap((cell) =>
    'names' in cell ? cell.names.map(({ name, indices }) => name + (indices ? '_' : '')) : cell.text,
  );
  return stems ? [...new Set(stems)].join(' ') : DOTS;
}

/** Copies of a few rows, most often with dots among them. */
function stretchAt(rows: readonly Row[], start: number): { copies: (readonly Cell[])[][]; end: number } | undefined {
  const signatures = rows.map(signatureOf);
  for (let period = 1; period <= 4; period++) {
    const unit = signatures.slice(start, start + period);
    if (!unit.every((signature) => signature.includes('_'))) return undefined;
    const copies: (readonly Cell[])[][] = [];
    let [end, hasDots] = [start, false];
    for (let at = start; at < rows.length; ) {
      if (signatures[at] === DOTS) hasDots = Boolean(++at);
      else if (unit.every((signature, place) => signatures[at + place] === signature)) {
        copies.push(rows.slice(at, at + period) as Cell[][]);
        end = at += period;
      } else break;
    }
    const hasLists = copies.flat(2).some((cell) => 'last' in cell);
    const isNumbered = copies[0]?.[0]?.some(
      (cell) => 'names' in cell && cell.names[0]?.indices?.[0]?.kind === 'number',
    );
    if (isNumbered && copies.length >= (hasDots || hasLists ? 2 : FEWEST_IN_A_LIST)) return { copies, end };
  }
  return undefined;
}

function repeatOf(copies: readonly (readonly Cell[])[][]): Repeat {
  const [first, last] = [copies[0], copies.at(-1)] as [Cell[][], Cell[][]];
  const firstName = ([row = []]: Cell[][]): Name =>
    (row.find((cell) => 'names' in cell && cell.names[0]?.indices) as Run).names[0] as Name;
  const lines = first.map((row, at) => {
    const spelt = copies.map((copy) => copy[at] as Cell[]).find((each) => each.some((cell) => 'last' in cell));
    const line = lineOf(spelt ?? row, true);
    const isShort = (each: readonly Cell[] = []): boolean => each.length === 1 && !('last' in (each[0] as Cell));
    const [list] = line.parts;
    if (list?.kind !== 'repeat' || line.parts.length > 1 || isShort(row) === isShort(last[at])) return line;
    // A triangle, whose first or last row has one value.
    const count = isShort(row) ? named('i') : binary('-', plus(list.count, 1), named('i'));
    return sequenceOf(' ', [{ ...list, count, first: undefined }]);
  });
  const { count, first: from } = extentOf(firstName(first), firstName(last));
  return { ...listOf('\n', count, lines), first: from };
}

function lineOf(row: readonly Cell[], isRepeated: boolean): Sequence {
  const isTwin = ({ name }: Name): boolean =>
    row.filter((cell) => 'names' in cell && cell.names[0]?.name === name).length > 1;
  return sequenceOf(
    ' ',
    row.map((cell): Node | FixedText => {
      if (!('names' in cell)) return cell;
      const first = cell.names[0] as Name;
      if (!cell.last) return valueNamed(isRepeated ? first.name : isTwin(first) ? fullName(first) : scalarName(first));
      const values = cell.names.map(({ name }) => valueNamed(name));
      const body = values.length > 1 ? sequenceOf(' ', values) : (values[0] as Node);
      return { kind: 'repeat', joint: cell.isPacked ? '' : ' ', ...extentOf(first, cell.last), body };
    }),
  );
}

/** `x_1` and `s_x` are names of their own, and `x_i` is `x`. */
export function scalarName(name: Name): string {
  return /^[ij]*$/.test(fullName(name).slice(name.name.length)) ? name.name : fullName(name);
}

export function fullName({ name, indices = [] }: Name): string {
  return name + indices.map((index) => printExpression(index).replace(/\W/g, '')).join('');
}

/** How many there are from `a_1` to `a_n`, by the subscript in which they differ. */
export function extentOf(first: Name, last: Name): Pick<Repeat, 'count' | 'first'> {
  const tos = last.indices ?? [];
  // Beside `a_{1n}`, `a_{11}` has two subscripts.
  const froms = (first.indices ?? []).flatMap((index, _, all) =>
    index.kind === 'number' && all.length < tos.length
      ? [...index.digits].map((digit) => literal(Number(digit)))
      : index,
  );
  const place = froms.findIndex((index, at) => printExpression(index) !== printExpression(tos[at] ?? index));
  const [from, to] = [froms[place], tos[place] ?? literal(1)];
  const start = from?.kind === 'number' ? Number(from.digits) : 1;
  return { count: plus(to, 1 - start), first: start === 2 || (start === 0 && tos.length === 1) ? start : undefined };
}

export function plus(term: Expression, amount: number): Expression {
  if (term.kind === 'number') return literal(Number(term.digits) + amount);
  if (term.kind === 'binary' && '+-'.includes(term.operator) && term.right.kind === 'number' && amount !== 0)
    return plus(term.left, amount + Number(term.operator + term.right.digits));
  return amount > 0 ? binary('+', term, literal(amount)) : minus(term, -amount);
}
