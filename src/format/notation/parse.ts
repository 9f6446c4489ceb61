import { didYouMean } from '../../base/suggest.ts';
import { NotationError, showingMistakesIn } from './error.ts';
import { parseName, wholeExpression } from './parse-expression.ts';
import { isLimit, parseLimit } from './parse-limit.ts';
import { scan } from './scan.ts';
import { isSymbol, nest, type Piece, type Pieces } from './tokens.ts';
import {
  type Cell,
  type Dimension,
  type Expression,
  type GraphNode,
  isLayout,
  type Limit,
  type LineNode,
  type NameNode,
  type Notation,
  PROPERTIES,
  type Statement,
  TRAITS,
  type Trait,
  type Until,
} from './tree.ts';

const LONGEST_TEXT = 20_000;

/** Throws `NotationError`. */
export function parseNotation(text: string): Notation {
  if (text.length > LONGEST_TEXT)
    throw new NotationError('this is too long for a description', 'was it meant as an input?');
  return showingMistakesIn(text, () => statements(nest(scan(text), text.trimEnd().length)));
}

/** A text that has limits, and no layout. */
export function parseLimits(text: string): Limit[] {
  return parseNotation(text).map((statement) => {
    if (!isLayout(statement)) return statement;
    throw new NotationError(
      'this is no limit',
      'the layout is known: give only limits, such as n <= 100',
      statement.at,
    );
  });
}

function statements(pieces: Pieces): Statement[] {
  return pieces.split(';').flatMap((part) => (part.all.length === 0 ? [] : statement(part)));
}

function statement(pieces: Pieces): Statement[] {
  if (isLimit(pieces)) return parseLimit(pieces);
  const { all } = pieces;
  const [first, second] = all as [Piece, Piece?];
  const untilAt = all.findIndex(isUntil);
  const end = untilAt < 0 ? all.length : untilAt;
  const last = all[end - 1];
  if (last?.inside && last.text === '(' && isSymbol(all[end - 2], '*')) {
    const body = statements(last.inside);
    if (!body.some(isLayout)) last.inside.fail('nothing is repeated', 'write n * (x) for n lines with one value each');
    const closing = untilAt < 0 ? {} : { until: until(pieces.slice(untilAt), true) };
    return [{ kind: 'repeat', count: wholeExpression(pieces.slice(0, end - 2)), body, ...closing, at: first.at }];
  }
  // `n (1 <= n <= 100)`, as statements have it.
  if (last?.inside && last === all.at(-1) && last.text === '(' && isLimit(last.inside)) {
    return [...statements(pieces.slice(0, -1 + end)), ...statements(last.inside)];
  }
  if (first.kind === 'name' && second?.inside && second.text === '(' && !second.spaced) return [graph(pieces)];
  const lines = pieces.split('|').map(line);
  return lines.length === 1 ? lines : [{ kind: 'choice', lines, at: first.at }];
}

function graph(pieces: Pieces): GraphNode {
  const { text, at } = pieces.peek() as Piece;
  if (text !== 'tree' && text !== 'graph') {
    const known = ['tree', 'graph', ...PROPERTIES];
    const cure = text === 'sum' ? 'write sum(n) <= 2e5' : `a list is written ${text}[n]`;
    pieces.fail(`${text}() means nothing here${didYouMean(text, known)}`, cure);
  }
  const cure =
    text === 'tree'
      ? 'write tree(n), or with a weight tree(n, u v w)'
      : 'write graph(n, m), or with a weight graph(n, m, u v w)';
  pieces.take();
  const inside = pieces.take()?.inside as Pieces;
  pieces.requireEnd('put ; between one part and the next');
  const [first = inside, ...rest] = inside.split(',');
  const vertices = parseName(first, cure);
  first.requireEnd(cure);
  const count = text === 'graph' ? (rest.shift() ?? first.fail('the number of edges is missing', cure)) : undefined;
  const allowed: readonly string[] = TRAITS.filter((trait) => (trait === 'rooted') === (text === 'tree'));
  const [columns, traits]: [NameNode[], Trait[]] = [[], []];
  for (const part of rest) {
    const names: NameNode[] = [];
    do names.push(parseName(part, cure));
    while (!part.isDone);
    const stranger = names.find(({ name }) => !allowed.includes(name));
    if (stranger === undefined) traits.push(...names.map(({ name }) => name as Trait));
    else if (names.length > 1 && columns.length === 0) columns.push(...names);
    else {
      const problem = `a ${text} cannot be ${stranger.name}${didYouMean(stranger.name, stranger.name.length > 3 ? allowed : [])}`;
      throw new NotationError(
        problem,
        `it can be ${allowed.join(', ')}; an edge's values go together, as in u v w`,
        stranger.at,
      );
    }
  }
  return { kind: 'graph', vertices, ...(count && { edges: wholeExpression(count) }), columns, traits, at };
}

function line(pieces: Pieces): LineNode {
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

function isUntil({ kind, text }: Piece): boolean {
  return kind === 'name' && text === 'until';
}

function until(pieces: Pieces, endsStatement: boolean): Until {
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
