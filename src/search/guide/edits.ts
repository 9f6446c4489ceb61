import type { Rng } from '../../format/index.ts';
import { type Lines, linesOf, textOf, withCounts, withToken } from '../../inputs/text/lines.ts';
import type { Change } from '../../inputs/types.ts';
import type { Aim, NearMiss } from './goals.ts';

/** An input cut at its white space: words at even places, and what parts them at odd ones. */
type Pieces = string[];

interface Context {
  rng: Rng;
  /** The side to move, and where to. */
  miss: NearMiss;
  literals: readonly (readonly string[])[];
}

/** Changes `pieces` in place; false if it does not apply. The result may be invalid, and is then dropped. */
type Edit = (pieces: Pieces, context: Context) => boolean;

const INTEGER = /^-?\d+$/;
const LONGEST_INSERT = 256;
const LONGEST_RECORD = 4;
const DESCRIBED_SHARE = 0.3;
const FIELD_SHARE = 0.1;

/** Each as often as it is listed. */
const VALUE_EDITS: readonly Edit[] = [
  ...[replaceSide, replaceSide, closeGap, closeGap, closeGap, approach, approach, scale],
  ...[shiftTwo, shiftTwo, copyWord, copyLine, placeLiterals, placeLiterals],
];
const SHAPE_EDITS: readonly Edit[] = [
  replaceLetter,
  replaceLetter,
  resize,
  resize,
  resize,
  resize,
  copyLine,
  stretchWord,
];

/** A change to an input that may make the two sides of a comparison meet. */
export function changeFor({ from, miss: sides = [0, 1] }: Aim, literals: Context['literals'], rng: Rng): Change {
  const [side, other] = rng.chance(0.5) ? sides : [sides[1], sides[0]];
  // Just past the other side is where an inequality turns.
  const miss = [side, other + (rng.chance(0.2) ? rng.pick([-1, 1]) : 0)] as const;
  const { text } = from;
  if (rng.chance(FIELD_SHARE)) return { text, field: { was: side, by: Math.round(miss[1] - side) } };
  if (rng.chance(DESCRIBED_SHARE))
    return { text, mutations: rng.pick([1, 1, 1, 2, 2, 4]), hints: rng.chance(0.3) ? [other] : [] };
  // A narrow gap is often one of counts, and a wide one never is.
  const edits = Math.abs(other - side) > LONGEST_INSERT ? VALUE_EDITS : [...VALUE_EDITS, ...SHAPE_EDITS];
  const pieces = text.split(/(\s+)/);
  for (let left = rng.pick([1, 1, 1, 2]), tries = 0; left > 0 && tries < edits.length; tries++) {
    if (rng.pick(edits)(pieces, { rng, miss, literals })) left--;
  }
  return { text: pieces.join('') };
}

/** For `a[i] == 4711`, which saw 4690: a 4690 in the input becomes 4711. */
function replaceSide(pieces: Pieces, { rng, miss: [from, to] }: Context): boolean {
  const at = pickPlace(pieces, rng, (word) => INTEGER.test(word) && Math.abs(Number(word)) === Math.abs(from));
  return change(pieces, at, (value) => whole(Number(value) === from ? to : -to));
}

/** The same for letters, by their codes or by their places in the alphabet or among the digits. */
function replaceLetter(pieces: Pieces, { rng, miss: [from, to] }: Context): boolean {
  const base = from >= 32 ? 0 : rng.pick([...'aaA0']).charCodeAt(0);
  if (![from, to].every((code) => Number.isInteger(code) && code + base > 32 && code + base < 127)) return false;
  const [old, letter] = [String.fromCharCode(from + base), String.fromCharCode(to + base)];
  const at = pickPlace(pieces, rng, (word) => word.includes(old));
  const letters = [...(pieces[at] ?? '')];
  letters[pickPlace(letters, rng, (each) => each === old)] = letter;
  return put(pieces, at, letters.join(''));
}

/** For `sum == 1000`, which saw 970: some number grows or falls by 30. */
function closeGap(pieces: Pieces, { rng, miss: [from, to] }: Context): boolean {
  return change(pieces, pickNumber(pieces, rng), (value) => value + whole(to - from));
}

/** Part of the way, for a number that counts several times or has no room for all of it. */
function approach(pieces: Pieces, { rng, miss: [from, to] }: Context): boolean {
  const other = Number(pieces[pickNumber(pieces, rng)]) || 1;
  const parts = rng.pick([2, 2, rng.int(3, 10), 1 << rng.int(2, 20), other]);
  return change(pieces, pickNumber(pieces, rng), (value) => value + (whole((to - from) / parts) || 1n));
}

/** For `w * h == 600`, which saw 300: some number doubles. */
function scale(pieces: Pieces, { rng, miss: [from, to] }: Context): boolean {
  return change(pieces, pickNumber(pieces, rng), (value) => whole((Number(value) * to) / from));
}

/** Two numbers move together, which keeps their sum or their difference. Equal numbers stay equal. */
function shiftTwo(pieces: Pieces, { rng, miss: [from, to] }: Context): boolean {
  const step = rng.chance(0.7) ? whole(to - from) : BigInt(rng.int(1, 1 << rng.int(1, 12)));
  const first = pickNumber(pieces, rng);
  const twins = rng.chance(0.3) ? placesOf(pieces, (word) => word === pieces[first]) : [first];
  for (const at of twins) change(pieces, at, (value) => value + step);
  return (
    twins.length > 1 || change(pieces, pickNumber(pieces, rng), (value) => value + (rng.chance(0.5) ? step : -step))
  );
}

function copyWord(pieces: Pieces, { rng }: Context): boolean {
  const [from, to] = [pickPlace(pieces, rng, isWord), pickPlace(pieces, rng, isWord)];
  return from !== to && put(pieces, to, pieces[from] ?? '');
}

/** A line takes the place of another, or moves there. */
function copyLine(pieces: Pieces, { rng }: Context): boolean {
  const lines = linesOf(pieces.join(''));
  if (lines.length < 3) return false;
  const from = rng.int(1, lines.length - 1);
  const to = rng.chance(0.3) && from + 1 < lines.length ? from + 1 : rng.int(1, lines.length - 1);
  const line = lines[from] ?? [];
  return putLines(pieces, rng.chance(0.5) ? lines.with(to, line) : lines.toSpliced(from, 1).toSpliced(to, 0, line));
}

/** For `count == 50`, which saw 47: a line, a value or a letter comes 3 more times, and the number that counts them follows. */
function resize(pieces: Pieces, { rng, miss: [from, to] }: Context): boolean {
  const lines = linesOf(pieces.join(''));
  const distance = Math.ceil(Math.abs(to - from));
  const count = distance > 0 && distance <= LONGEST_INSERT && rng.chance(0.5) ? distance : rng.pick([1, 1, 1, 2]);
  const resized = <T>(list: readonly T[], at: number): T[] =>
    rng.chance(0.6) ? list.toSpliced(at, 0, ...Array<T>(count).fill(list[at] as T)) : list.toSpliced(at, count);
  const putCounted = (changed: Lines, row: number, before: number | undefined, by: number): boolean =>
    putLines(pieces, [...withCounts(changed, row, before, by)].at(rng.pick([0, 0, 0, 0, 1, -1])) ?? changed);

  const row = rng.int(Math.min(1, lines.length - 1), lines.length - 1);
  const words = lines[row] ?? [];
  const column = rng.int(0, words.length - 1);
  const word = words[column] ?? '';
  if (isText(word) && word.length > 1 && !INTEGER.test(word) && rng.chance(lines.length > 3 ? 0.3 : 0.9)) {
    const longer = resized([...word], rng.int(0, word.length - 1)).join('');
    return putCounted(withToken(lines, row, column, longer), row, word.length, longer.length - word.length);
  }
  if (lines.length < 3 || words.length > LONGEST_RECORD || rng.chance(0.15)) {
    const more = resized(words, column);
    return putCounted(lines.with(row, more), row, words.length, more.length - words.length);
  }
  const more = resized(lines, row);
  return putCounted(more, row - 1, lines.length - 1, more.length - lines.length);
}

/** For `run == 50`, which saw 20: a letter, or a few, come 30 more times. */
function stretchWord(pieces: Pieces, { rng, miss: [from, to] }: Context): boolean {
  const at = pickPlace(pieces, rng, isText);
  const word = pieces[at] ?? '';
  const start = rng.int(0, Math.max(0, word.length - 1));
  const times = Math.abs(to - from) <= LONGEST_INSERT && rng.chance(0.7) ? Math.abs(to - from) : 1;
  return put(
    pieces,
    at,
    splice(word, start, word.slice(start, start + rng.pick([1, 1, 1, 2, 3, 8])).repeat(times), rng),
  );
}

/** Literals of one line of a source take the places of neighbouring words, or go inside a word. */
function placeLiterals(pieces: Pieces, { rng, literals }: Context): boolean {
  if (literals.length === 0) return false;
  const row = rng.pick(literals);
  const start = rng.chance(0.3) ? 0 : rng.int(0, row.length - 1);
  const words = row.slice(start, start + rng.pick([1, 1, 2, 3, 4, 8]));
  const inside = rng.chance(words.every((word) => INTEGER.test(word)) ? 0.1 : 0.8)
    ? pickPlace(pieces, rng, isText)
    : -1;
  const word = pieces[inside];
  if (word) return put(pieces, inside, splice(word, rng.int(0, word.length), words.join(''), rng));
  const first = pickPlace(pieces, rng, isWord);
  for (const [index, each] of words.entries()) put(pieces, first + 2 * index, each);
  return true;
}

/** Inserted, or written over what is there, for a word whose length is fixed. */
function splice(word: string, at: number, added: string, rng: Rng): string {
  if (rng.chance(0.5) || added.length > word.length) return word.slice(0, at) + added + word.slice(at);
  const start = Math.min(at, word.length - added.length);
  return word.slice(0, start) + added + word.slice(start + added.length);
}

function putLines(pieces: Pieces, lines: Lines): boolean {
  pieces.splice(0, pieces.length, ...textOf(lines).split(/(\s+)/));
  return true;
}

function change(pieces: Pieces, at: number, to: (value: bigint) => bigint): boolean {
  return at >= 0 && put(pieces, at, String(to(BigInt(pieces[at] ?? 0))));
}

function put(pieces: Pieces, at: number, word: string): boolean {
  if (!pieces[at]) return false;
  pieces[at] = word;
  return true;
}

function whole(value: number): bigint {
  return Number.isFinite(value) ? BigInt(Math.round(value)) : 0n;
}

function isWord(piece: string): boolean {
  return /\S/.test(piece);
}

/** Digits too, when they cannot be a number. */
function isText(piece: string): boolean {
  return isWord(piece) && !/^(0|-?[1-9]\d{0,8})$/.test(piece);
}

function pickNumber(pieces: Pieces, rng: Rng): number {
  return pickPlace(pieces, rng, (word) => INTEGER.test(word));
}

/** -1 if none fits. */
function pickPlace(pieces: Pieces, rng: Rng, fits: (piece: string) => boolean): number {
  const places = placesOf(pieces, fits);
  return places.length > 0 ? rng.pick(places) : -1;
}

function placesOf(pieces: Pieces, fits: (piece: string) => boolean): number[] {
  const places: number[] = [];
  for (let at = 0; at < pieces.length; at++) if (fits(pieces[at] as string)) places.push(at);
  return places;
}
