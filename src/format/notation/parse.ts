import { didYouMean } from '../../base/suggest.ts';
import { NotationError, showingMistakesIn } from './error.ts';
import { parseName, wholeExpression } from './parse-expression.ts';
import { isLimit, parseLimit } from './parse-limit.ts';
import { isUntil, line, until } from './parse-line.ts';
import { scan } from './scan.ts';
import { isSymbol, nest, type Piece, Pieces } from './tokens.ts';
import {
  type GraphNode,
  isLayout,
  type Limit,
  type NameNode,
  type Notation,
  PROPERTIES,
  type Statement,
  TRAITS,
  type Trait,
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
  const sum = pieces.all.find(({ text }, at) => /^sum$/i.test(text) && pieces.all[at + 1]?.text === 'of');
  if (sum) throw new NotationError('a sentence cannot be read', 'a cap on a sum is written sum(n) <= 2e5', sum.at);
  const declared = declaredWithSet(pieces);
  if (declared !== undefined) return declared;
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

/** `g[n][m] in [.#]` is a line, and a limit on its last name. */
function declaredWithSet(pieces: Pieces): Statement[] | undefined {
  const { all, end } = pieces;
  const at = all.findIndex((piece) => isSymbol(piece, 'in'));
  const name = all.slice(0, Math.max(0, at)).findLast(({ kind }) => kind === 'name');
  if (name === undefined || !isSymbol(all[at - 1], '[') || isLimit(pieces.slice(0, at))) return undefined;
  const limit = parseLimit(new Pieces([name, ...all.slice(at)], end));
  const isElement = /^[ij]$/.test(all[at - 1]?.inside?.all.map(({ text }) => text).join('') ?? '');
  return isElement ? limit : [line(pieces.slice(0, at)), ...limit];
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
