import { NotationError } from './error.ts';
import { wholeExpression } from './parse-expression.ts';
import { scan } from './scan.ts';
import { isSymbol, nest, type Piece, type Pieces } from './tokens.ts';
import type { Cell, Dimension, Expression, LineNode, Until } from './tree.ts';

export function line(pieces: Pieces): LineNode {
  if (pieces.isDone) pieces.fail('a line is missing here', 'operations are written q * (1 i x | 2 l r)');
  const at = pieces.peek()?.at;
  return { kind: 'line', cells: cells(pieces).filter((cell) => cell.kind !== 'word' || cell.text.trim() !== ''), at };
}

function cells(pieces: Pieces): Cell[] {
  const found: Cell[] = [];
  while (!pieces.isDone) {
    if (pieces.skip('...')) found.push(spelledOut(found, pieces));
    else if (!pieces.skip(',')) found.push(cell(pieces));
  }
  return found;
}

function cell(pieces: Pieces): Cell {
  const { kind, text, at, inside } = pieces.peek() as Piece;
  const word = literal(pieces);
  if (word !== undefined) return { kind: 'word', text: word, at };
  if (kind !== 'name' && text !== '(') {
    const cure =
      text === '*' ? 'repeat lines with brackets: n * (l r)' : 'a line has names, lists such as a[n], and "fixed text"';
    pieces.fail(`${text} is out of place`, cure);
  }
  if (isUntil(pieces.peek() as Piece))
    pieces.fail('until follows a list', 'write k * (a b) until 0 0, or a[k] until 0');
  pieces.take();
  const dimensions: Dimension[] = [];
  while (isSymbol(pieces.peek(), '[')) dimensions.push(...(pieces.take()?.inside?.split(',').map(dimension) ?? []));
  const closing =
    dimensions.length === 1 && pieces.peek() && isUntil(pieces.peek() as Piece) ? { until: until(pieces, false) } : {};
  if (inside === undefined) return { kind: 'field', name: text, dimensions, ...closing, at };
  const [{ first, last } = {}] = dimensions;
  if (dimensions.length === 1 && last !== undefined && first === undefined && !inside.isDone) {
    return { kind: 'group', cells: cells(inside), count: last, ...closing, at };
  }
  throw new NotationError('these brackets have no count', 'write n * (x y) for n lines, or (x y)[n] for one line', at);
}

/** Takes fixed text, if that is next. */
function literal(pieces: Pieces): string | undefined {
  const sign = isSymbol(pieces.peek(), '-') && pieces.peek(1)?.kind === 'number' && pieces.take() ? '-' : '';
  const kind = pieces.peek()?.kind;
  return kind === 'number' || kind === 'text' ? sign + pieces.take()?.text : undefined;
}

function dimension(pieces: Pieces): Dimension {
  const [from, to] = pieces.split('..');
  if (from === undefined || to === undefined) return { last: wholeExpression(pieces) };
  const first = wholeExpression(from);
  if (first.kind !== 'number' || first.digits.includes('.'))
    throw new NotationError('the first place is an integer', 'write p[2..n]', first.at);
  return { first: Number(first.digits), last: wholeExpression(to) };
}

/** `a_1 a_2 ... a_n` is `a[n]`. It takes the cells that came before the dots. */
function spelledOut(before: Cell[], pieces: Pieces): Cell {
  pieces.skip(',');
  const [, name = '', place = ''] = /^(.+)_(.+)$/.exec(pieces.peek()?.text ?? '') ?? [];
  const numberOf = (cell: Cell | undefined): number =>
    cell?.kind === 'field' && cell.name.startsWith(`${name}_`) ? Number(cell.name.slice(name.length + 1)) : Number.NaN;
  let start: Cell | undefined;
  while (Number.isInteger(numberOf(before.at(-1)))) start = before.pop();
  if (start === undefined) pieces.fail('these dots stand for no list', 'write a[n], or a_1 ... a_n');
  const { at } = pieces.take() as Piece;
  const tokens = scan(place).map((token) => ({ ...token, at }));
  const last: Expression = wholeExpression(nest(tokens, at));
  return {
    kind: 'field',
    name,
    dimensions: [numberOf(start) === 1 ? { last } : { first: numberOf(start), last }],
    at: start.at,
  };
}

export function isUntil({ kind, text }: Piece): boolean {
  return kind === 'name' && text === 'until';
}

export function until(pieces: Pieces, endsStatement: boolean): Until {
  const cure = 'write until end, until 0 0 or until "quit"';
  pieces.take();
  const words: string[] = [];
  if (pieces.peek()?.kind === 'name' && /^(end|eof)$/i.test(pieces.peek()?.text ?? '')) pieces.take();
  else {
    for (let word = literal(pieces); word !== undefined; word = literal(pieces))
      words.push(...word.split(' ').filter(Boolean));
    if (words.length === 0) pieces.fail('until needs what ends the list', cure);
  }
  if (endsStatement) pieces.requireEnd(cure);
  return words;
}
