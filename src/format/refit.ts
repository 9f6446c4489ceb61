import type { Fields, Limit } from './bound.ts';
import type { Rng } from './rng.ts';
import type { RandomStyle } from './types.ts';

/** What random choices are made under. */
export interface Draw extends RandomStyle {
  readonly rng: Rng;
  readonly maxSize: number;
  /** What is left of each sum over test cases, by field. */
  readonly budget?: Record<string, number>;
  /** Inside a list of operations: the words to pick from, the likelier ones several times. */
  readonly mix?: readonly string[];
  /**
   * How much more text may be made, since limits that each allow 1e5 may multiply to more than any machine holds.
   * The plain draws of a `format.ts` have none, and take no path that needs it: their bytes are recorded.
   */
  readonly room?: { bytes: number };
  /** How far above its minimum a length that is pinned there may be: the least lengths may fit no valid input. */
  readonly slack?: number;
  /** Inside a list of records: the next value of a column, where that is settled for the list as a whole. */
  readonly feed?: (label: string, fields: Fields) => unknown;
}

/** Deletes `count` places along an axis, from the 0-based `from`. A count of -1 doubles that place instead. */
export interface Cut {
  /** The record that holds the length field: each test case has axes of its own. */
  readonly holder: object;
  readonly axis: string;
  readonly from: number;
  readonly count: number;
}

/** One rebuild of an edited value into a fresh copy in which everything agrees again. */
export interface Refit {
  readonly draw: Draw;
  /** Cuts on one axis come in descending order. */
  readonly cuts: readonly Cut[];
  /** The cuts in force, by axis; filled in as the rebuild meets each length field. */
  readonly active: Record<string, readonly Cut[] | undefined>;
  /** Whether what spans a cut closes up: an extent gets shorter, a vertex merges into a neighbour. */
  readonly contract: boolean;
  /** Whether a graph that lost edges gets new ones, as opposed to a lower edge count. */
  readonly refill: boolean;
}

/** The length of a list, and the length fields that it follows. */
export interface Length extends Limit {
  readonly axes: readonly string[];
}

/** For each place of a resized list, the old place that it copies. Undefined if nothing moves. */
export function sources(oldCount: number, length: Length, fields: Fields, refit: Refit): number[] | undefined {
  const count = Math.max(0, length.of(fields));
  const cuts = length.axes.flatMap((axis) => refit.active[axis] ?? []);
  if (count === oldCount && (cuts.length === 0 || length.field === undefined)) return undefined;
  let places = sequence(oldCount, (place) => place);
  for (const cut of length.field === undefined ? scaled(cuts, oldCount, count) : cuts) {
    const resume = cut.count < 0 ? cut.from : cut.from + cut.count;
    places = places.slice(0, cut.count < 0 ? cut.from + 1 : cut.from).concat(places.slice(resume));
  }
  return sequence(count, (place) => places[place % places.length] ?? 0);
}

/** Where a 0-based place ends up. One inside a deleted block moves to where the block was. */
export function movedPlace(place: number, cuts: readonly Cut[]): number {
  let moved = place;
  for (const cut of cuts) if (moved > cut.from) moved = Math.max(cut.from, moved - cut.count);
  return moved;
}

export function totalCut(cuts: readonly Cut[] | undefined): number {
  return cuts === undefined ? 0 : cuts.reduce((total, cut) => total + cut.count, 0);
}

/** A text may claim any length, and end long before it. */
const MOST_AT_ONCE = 2 ** 24;

/** `Array.from` with a length, several times faster. */
export function sequence<T>(count: number, make: (index: number) => T): T[] {
  // Made at its full length: one that grows keeps spare room, which is 17 places for a list of one.
  const items = new Array<T>(count > 0 ? Math.min(Math.ceil(count), MOST_AT_ONCE) : 0);
  for (let index = 0; index < count; index++) items[index] = make(index);
  return items;
}

const PIECES_AT_ONCE = 4096;

/** Joins many short pieces, of which only a few thousand exist at any time. */
export function spell(count: number, piece: (index: number) => string): string {
  let text = '';
  for (let from = 0; from < count; from += PIECES_AT_ONCE) {
    text += sequence(Math.min(PIECES_AT_ONCE, count - from), (index) => piece(from + index)).join('');
  }
  return text;
}

/** A list of `2 * n` values loses two for each place cut from `n`, at about the same spot. */
function scaled(cuts: readonly Cut[], oldCount: number, count: number): Cut[] {
  const [cut] = cuts;
  if (cut === undefined || cut.count < 0 || count > oldCount) return [];
  const lost = oldCount - count;
  return [{ ...cut, from: Math.min(count, Math.floor((cut.from * lost) / cut.count)), count: lost }];
}
