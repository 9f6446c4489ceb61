import { literal, named } from '../../description/parts.ts';
import type { Expression, Node, Repeat, Sequence } from '../../description/tree.ts';
import { numberOf } from '../formulas.ts';
import { cheapest, countAt, type Guess, guessCounts, isPlain, looksLikeSentinel } from './counts.ts';
import { type Cursor, type Known, nextFilled, nextTokens } from './cursor.ts';
import { lineOf, newValue, PHRASE } from './tokens.ts';

const MOST_SINGLE_VALUES = 12;
const MOST_GUESSES = 4;
/** A guess that costs this much more than the best is not followed. */
const MARGIN = 3;

/** What is left of one line. */
interface Rest {
  readonly tokens: readonly string[];
  readonly known: Known;
}

interface CellGuess extends Guess<Node> {
  readonly left: readonly Rest[];
}

export interface LineGuess extends Guess<Sequence> {
  /** Where it leaves each cursor. */
  readonly cursors: readonly Cursor[];
}

/** The likeliest ways to read the lines at all these cursors alike. Each value that is tried takes from `work`. */
export function guessLines(cursors: readonly Cursor[], used: ReadonlySet<string>, work: { left: number }): LineGuess[] {
  const rests = cursors.map((cursor) => ({ tokens: nextTokens(cursor), known: cursor.known }));
  const hasBlank = cursors.some(({ lines, line }) => lines[line]?.length === 0);
  const found: LineGuess[] = [];
  let best = Number.POSITIVE_INFINITY;
  const extend = (cells: Node[], left: readonly Rest[], cost: number): void => {
    if (cost > best + MARGIN) return;
    work.left -= left.length * (1 + (left[0]?.known.size ?? 0) / 3);
    if (left.some(({ tokens }) => tokens.length > 0)) {
      for (const cell of nextCells(cells, left, used, hasBlank))
        extend([...cells, cell.guess], cell.left, cost + cell.cost);
    } else if (cells[0]) {
      const takesBlank = cells[0].kind === 'value' && cells[0].type === PHRASE;
      const moved = cursors.map((cursor, at) => {
        const line = (takesBlank ? cursor.line : nextFilled(cursor)) + 1;
        return { lines: cursor.lines, line, known: (left[at] as Rest).known };
      });
      found.push({ guess: lineOf(cells), cost, cursors: moved });
      best = Math.min(best, cost);
    }
  };
  extend([], rests, 1);
  // A list of none has no line of its own to be guessed from.
  for (const { guess, cost } of guessCounts(rests, used)) {
    if (!rests.every((rest) => [0, rest.tokens.length].includes(countAt(guess, rest)))) continue;
    const moved = cursors.map((each) => (countAt(guess, each) > 0 ? { ...each, line: nextFilled(each) + 1 } : each));
    if (new Set(moved.map((each, at) => each === cursors[at])).size > 1)
      found.push({ guess: lineOf([listOf(guess, 1)]), cost: cost + 2.7, cursors: moved });
  }
  return cheapest(found, MOST_GUESSES);
}

function* nextCells(
  cells: readonly Node[],
  rests: readonly Rest[],
  used: ReadonlySet<string>,
  hasBlank: boolean,
): Generator<CellGuess> {
  const widths = rests.map(({ tokens }) => tokens.length);
  const [width = 0, isRagged] = [widths[0], new Set(widths).size > 1];
  const lists = cells.filter((cell) => cell.kind === 'repeat' && cell.joint === ' ').length;
  const counts = cells.length <= 4 ? guessCounts(rests, used) : [];
  const after = (taken: number): Rest[] => rests.map(({ tokens, known }) => ({ tokens: tokens.slice(taken), known }));
  const done = after(Number.POSITIVE_INFINITY);

  if (lists < (isRagged ? 2 : 1)) yield* countedLists(cells.length > 0, rests, counts, isRagged);
  if (cells.length < MOST_SINGLE_VALUES && !widths.includes(0)) {
    const ofWord = rests[0]?.known.has('i') ? 0.4 : 0.6;
    for (const { guess, cost } of wordLengths(rests, counts))
      yield { guess: { ...listOf(guess, 1), joint: '' }, left: after(1), cost: ofWord + cost };
    const value = newValue();
    const left = rests.map(({ tokens: [first = '', ...tokens], known }) => ({
      tokens,
      known: new Map(known).set(value.name, first),
    }));
    yield { guess: value, left, cost: lists > 0 && !isRagged ? 2 : 1 };
  }
  if (lists > 0 || cells.length > 2) return;

  const words = rests.filter(({ tokens }) => !tokens.every(isNumber)).length;
  const unexplained = 1.5 * Math.min(rests.length, 12);
  if (!isRagged && width >= 7)
    yield { guess: listOf(literal(width), 1), left: done, cost: isMixed(rests) || isUneven(rests) ? 12.5 : 6.5 };
  if (words > 0 && (isRagged || width !== 1 || hasBlank)) {
    const numeric = (rests.length - words) / rests.length;
    const isWordy = new Set(widths).size > 2 || widths.some((each) => each > 3);
    yield { guess: newValue(PHRASE), left: done, cost: 4 + numeric * unexplained * 2 + (isWordy ? 0 : 3) };
  }
  if (words === 0 && !widths.includes(0) && widths.some((each) => each > 1)) {
    const open = (until: readonly string[]): Repeat => ({ ...listOf(named(newValue().name), 1), until });
    const last = rests[0]?.tokens.slice(-1) ?? [];
    const closes = rests.every(({ tokens }) => tokens.indexOf(last[0] as string) === tokens.length - 1);
    if (closes && looksLikeSentinel(last)) yield { guess: open(last), left: done, cost: isRagged ? 3 : 5 };
    yield { guess: open([]), left: done, cost: 6 + unexplained };
  }
}

function* countedLists(
  followsValues: boolean,
  rests: readonly Rest[],
  counts: readonly Guess<Expression>[],
  isRagged: boolean,
): Generator<CellGuess> {
  const first = rests[0] as Rest;
  // Two or three values that are always there are more often a record than a list.
  const isRecord = first.tokens.length <= 3 && first.known.has('i');
  const doubt = isRagged ? 0 : followsValues ? 2.4 : isRecord ? 1.35 : 0;
  for (const { guess: count, cost } of counts) {
    for (const size of [1, 2, 3]) {
      const spare = first.tokens.length - size * countAt(count, first);
      const mayGoOn = isRagged && isPlain(count) && size === 1;
      if (!(spare >= 0)) break;
      if (spare > 2 && !mayGoOn) continue;
      const fits = (rest: Rest): boolean => {
        const own = rest.tokens.length - size * countAt(count, rest);
        return mayGoOn ? own >= 0 : own === spare;
      };
      if (!rests.every(fits) || rests.every((rest) => countAt(count, rest) === 0)) continue;
      const left = rests.map((rest) => ({ ...rest, tokens: rest.tokens.slice(size * countAt(count, rest)) }));
      const oddness = isRagged ? 0 : size > 1 ? 2 : isMixed(rests) ? 3 : 0;
      const ofCount = cost * (isRagged || isPlain(count) ? 1 : 1.8);
      yield { guess: listOf(count, size), left, cost: 0.6 + 1.1 * size + ofCount + doubt + oddness };
    }
  }
}

/** A number is read as a row of digits only if chance is unlikely to have given it that length. */
function wordLengths(rests: readonly Rest[], counts: readonly Guess<Expression>[]): Guess<Expression>[] {
  const tokens = rests.map((rest) => rest.tokens[0] as string);
  const lengths = new Set(tokens.map(({ length }) => length));
  const longest = Math.max(...lengths);
  if (longest < 2 || tokens.some((token) => /^-?\d+\.\d+$|^-\d+$/.test(token))) return [];
  const isWord = tokens.some((token) => !/^(0|[1-9]\d*)$/.test(token));
  const isAlone = rests.every((rest) => rest.tokens.length === 1);
  if (!isWord && lengths.size < 3 && !(isAlone && longest >= (rests.length > 2 ? 3 : 4))) return [];
  const fitting = counts.filter(({ guess }) => rests.every((rest, at) => countAt(guess, rest) === tokens[at]?.length));
  const [weight, doubt] = [lengths.size > 2 ? 0.1 : 1, lengths.size > 1 || isAlone ? 0 : 1];
  return cheapest(fitting, 2).map(({ guess, cost }) => ({ guess, cost: cost * weight + doubt }));
}

function listOf(count: Expression, size: number): Repeat {
  const body = size === 1 ? newValue() : lineOf(Array.from({ length: size }, () => newValue()));
  return { kind: 'repeat', joint: ' ', count, body };
}

function isNumber(token: string): boolean {
  return !Number.isNaN(numberOf(token));
}

/** Whether some place on the lines always holds far smaller numbers than another. */
function isUneven(rests: readonly Rest[]): boolean {
  const places = rests[0]?.tokens.slice(0, MOST_SINGLE_VALUES) ?? [];
  const longest = places.map((_, at) => Math.max(...rests.map(({ tokens }) => tokens[at]?.length ?? 0)));
  return rests.length > 1 && Math.max(...longest) - Math.min(...longest) > (rests.length > 20 ? 0 : 1);
}

function isMixed(rests: readonly Rest[]): boolean {
  return rests.every(({ tokens }) => new Set(tokens.slice(0, 8).map(isNumber)).size > 1);
}
