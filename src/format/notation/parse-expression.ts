import { isSymbol, type Pieces } from './tokens.ts';
import type { BinaryNode, CallNode, Expression, NameNode } from './tree.ts';

const CALLEES: Record<string, CallNode['callee']> = {
  abs: 'abs',
  len: 'abs',
  min: 'min',
  max: 'max',
  sum: 'sum',
  diagonal: 'diagonal',
};
const EXAMPLE = 'write a number, a name, or a formula such as 2*n - 1';

/** All of the pieces, as one expression. */
export function wholeExpression(pieces: Pieces): Expression {
  const expression = parseExpression(pieces);
  pieces.requireEnd(EXAMPLE);
  return expression;
}

export function parseExpression(pieces: Pieces): Expression {
  let left = product(pieces);
  for (let sign = pieces.skip('+', '-'); sign; sign = pieces.skip('+', '-'))
    left = binary(sign.text, left, product(pieces));
  return left;
}

export function parseName(pieces: Pieces, cure: string): NameNode {
  const piece = pieces.peek();
  if (piece?.kind !== 'name') pieces.fail('a name is missing here', cure);
  pieces.take();
  return { kind: 'name', name: piece.text, at: piece.at };
}

function product(pieces: Pieces): Expression {
  let left = signed(pieces);
  for (;;) {
    const next = pieces.peek();
    // `2n` and `n(n-1)`, as statements write them.
    const touches = next !== undefined && !next.spaced && (next.kind === 'name' || isSymbol(next, '('));
    const operator = pieces.skip('*', '/', '%')?.text ?? (touches ? '*' : undefined);
    if (operator === undefined) return left;
    left = binary(operator, left, signed(pieces));
  }
}

function signed(pieces: Pieces): Expression {
  const sign = pieces.skip('-', '+');
  const base = atom(pieces);
  const operand = pieces.skip('^') ? binary('^', base, signed(pieces)) : base;
  if (sign?.text !== '-') return operand;
  if (operand.kind === 'number' && !operand.digits.startsWith('-'))
    return { ...operand, digits: `-${operand.digits}`, at: sign.at };
  return { kind: 'call', callee: 'negate', operands: [operand], at: sign.at };
}

function atom(pieces: Pieces): Expression {
  const piece = pieces.peek();
  if (
    piece === undefined ||
    !(piece.kind === 'number' || piece.kind === 'name' || isSymbol(piece, '(', '{', '|', 'Σ'))
  ) {
    pieces.fail('a value is missing here', piece?.kind === 'text' ? 'for words, write x in {L, R}' : EXAMPLE);
  }
  pieces.take();
  const { text, at, inside } = piece;
  if (piece.kind === 'number') return { kind: 'number', digits: text, at };
  if (inside !== undefined) return wholeExpression(inside);
  if (text === 'Σ') return { kind: 'call', callee: 'sum', operands: [product(pieces)], at };
  if (text === '|') {
    const operands = [parseExpression(pieces)];
    if (!pieces.skip('|')) pieces.fail('a | is missing here', 'a length or an absolute value is written |x|');
    return { kind: 'call', callee: 'abs', operands, at };
  }
  const isCall = isSymbol(pieces.peek(), '(') && (text === 'count' || Object.hasOwn(CALLEES, text));
  if (isCall) return call(text, at, pieces.take()?.inside as Pieces);
  // `a[i]` and `g[i][j]` are each element, as `a_i` is.
  while (isSymbol(pieces.peek(), '[')) {
    const index =
      pieces
        .peek()
        ?.inside?.all.map((each) => each.text)
        .join('') ?? '';
    if (!/^[ij]$/.test(index))
      pieces.fail(
        'a limit cannot name one element',
        `${text} alone stands for each; put ; between the layout and a limit`,
      );
    pieces.take();
  }
  return { kind: 'name', name: text, at };
}

function call(name: string, at: number, inside: Pieces): Expression {
  const operands = inside.split(',');
  const [first = inside, second] = operands;
  if (name === 'count') {
    const cure = 'write count(g, "S")';
    const list = parseName(first, cure);
    first.requireEnd(cure);
    const word = second?.all.map(({ text }) => text).join('') ?? '';
    if (word === '' || operands.length > 2) (second ?? first).fail('count() takes a list and a value', cure);
    return { kind: 'count', list, word, at };
  }
  const callee = CALLEES[name] as CallNode['callee'];
  if (second && callee !== 'min' && callee !== 'max')
    second.fail(`${name}() takes one value`, 'give each a limit of its own');
  return { kind: 'call', callee, operands: operands.map(wholeExpression), at };
}

function binary(operator: string, left: Expression, right: Expression): BinaryNode {
  return { kind: 'binary', operator: operator as BinaryNode['operator'], left, right, at: left.at };
}
