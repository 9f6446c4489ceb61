import { namesIn } from '../limits/terms-of.ts';
import { NotationError } from './error.ts';
import { parseExpression, parseName } from './parse-expression.ts';
import { isSymbol, type Pieces } from './tokens.ts';
import {
  type CompareNode,
  type Expression,
  type Limit,
  type NameNode,
  PROPERTIES,
  type Property,
  type Relation,
} from './tree.ts';

const RELATIONS = ['<', '<=', '=', '!=', '>=', '>'];
const MOST_DIGITS = 15;

export function isLimit({ all }: Pieces): boolean {
  const [first, second] = all;
  const isProperty = first?.kind === 'name' && PROPERTIES.includes(first.text as Property) && isSymbol(second, '(');
  return isProperty || all.some((piece) => isSymbol(piece, 'in', ...RELATIONS));
}

/** Several, where commas separate them as they do in statements. */
export function parseLimit(pieces: Pieces): Limit[] {
  const dots = pieces.all.find((piece) => isSymbol(piece, '...'));
  if (dots)
    throw new NotationError(
      'a limit cannot spell out a list',
      'write sorted(a), increasing(a) or sum(a) <= 100',
      dots.at,
    );
  const first = pieces.peek();
  const isProperty =
    first?.kind === 'name' && PROPERTIES.includes(first.text as Property) && isSymbol(pieces.peek(1), '(');
  const isSet = pieces.all.some((piece) => isSymbol(piece, 'in'));
  const limits = isProperty ? [property(pieces)] : isSet ? set(pieces) : comparisons(pieces);
  pieces.requireEnd('put ; between one part and the next');
  return limits;
}

function property(pieces: Pieces): Limit {
  const { text, at } = pieces.take() ?? {};
  const operands = pieces.take()?.inside?.split(',') ?? [];
  const cure = text === 'decimal' ? 'write decimal(x, 2) for at most 2 digits after the point' : `write ${text}(a)`;
  const last = text === 'decimal' ? (operands.pop() as Pieces) : undefined;
  const digits = last?.all.length === 1 ? Number(last.peek()?.text) : Number.NaN;
  if (last && !(Number.isInteger(digits) && digits <= MOST_DIGITS && operands.length > 0)) {
    last.fail(`decimal() needs the number of digits, up to ${MOST_DIGITS}`, cure);
  }
  const names = operands.map((operand) => {
    const name = parseName(operand, cure);
    operand.requireEnd(cure);
    return name;
  });
  return { kind: 'property', property: text as Property, names, ...(last && { digits }), at };
}

function set(pieces: Pieces): Limit[] {
  const cure = 'write s in [a-z] for letters, or c in {L, R} for words';
  const names: NameNode[] = [];
  do names.push(parseName(pieces, cure));
  while (pieces.skip(','));
  const at = names[0]?.at;
  if (!pieces.skip('in')) pieces.requireEnd('put ; between one part and the next');
  const kind = pieces.peek()?.kind;
  if (kind !== 'words' && kind !== 'letters') pieces.fail('a set is missing here, or never closed', cure);
  const text = pieces.take()?.text ?? '';
  if (kind === 'words') return [{ kind, names, words: text.split('\n'), at }];
  const rest = pieces.peek()?.kind === 'letters' ? pieces.take()?.text : undefined;
  const limit: Limit =
    rest === undefined ? { kind, names, letters: text, at } : { kind, names, letters: rest, first: text, at };
  // As in a regular expression: `[a-z]+`, `[a-z]{1,10}`.
  pieces.skip('+', '*');
  if (pieces.peek()?.kind !== 'words') return [limit];
  const ends = pieces.peek()?.text.split('\n') ?? [];
  if (ends.length > 2 || !ends.every((end) => /^\d+$/.test(end)))
    pieces.fail('these are no lengths', 'write 1 <= |s| <= 10');
  pieces.take();
  const [min, max] = [ends[0], ends.at(-1)].map((end): Expression[] => [
    { kind: 'number', digits: String(Number(end) + (rest ? 1 : 0)), at },
  ]);
  const lengths = names.map((name): Expression => ({ kind: 'call', callee: 'abs', operands: [name], at: name.at }));
  return [limit, { kind: 'compare', terms: [min ?? [], lengths, max ?? []], relations: ['<=', '<='], at }];
}

function comparisons(pieces: Pieces): CompareNode[] {
  const chains: CompareNode[] = [];
  let [terms, relations]: [Expression[][], Relation[]] = [[], []];
  for (;;) {
    const term: Expression[] = [];
    do term.push(parseExpression(pieces));
    while (pieces.skip(','));
    const relation = pieces.skip(...RELATIONS)?.text as Relation | undefined;
    const isNewChain = relation !== undefined && terms.length > 0 && startsAnew(term, terms);
    terms.push(isNewChain ? term.slice(0, 1) : term);
    if (relation === undefined || isNewChain) chains.push({ kind: 'compare', terms, relations, at: terms[0]?.[0]?.at });
    if (relation === undefined) return chains;
    if (isNewChain) [terms, relations] = [[term.slice(1)], []];
    relations.push(relation);
  }
}

/** In `1 <= n, m <= 9` the comma joins two values. In `1 <= k <= n, 1 <= m` and `l <= r, l <= x` it ends a limit. */
function startsAnew(term: readonly Expression[], before: readonly Expression[][]): boolean {
  const namesOf = (expression: Expression): string[] => namesIn(expression).map(({ name }) => name);
  const used = before.flat().flatMap(namesOf);
  const isStranger = (each: Expression): boolean =>
    namesOf(each).length === 0 || (each.kind === 'name' && used.includes(each.name));
  return term.length > 1 && term.some(isStranger);
}
