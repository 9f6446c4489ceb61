import type { Fields } from '../bound.ts';
import { type Draw, type Length, type Refit, sequence, sources } from '../refit.ts';
import { int } from '../values/int.ts';
import type { AnyItem } from '../values/item.ts';
import { ArrayPart } from './array.ts';
import type { Column } from './part.ts';

/** One of as many numbers as the list is long. */
export function placeIn(length: Length, base: number): AnyItem {
  return {
    ...int<Fields>(base, (fields) => length.of(fields) - 1 + base),
    boundLabels: { min: String(base), max: base ? length.label : `${length.label} - 1` },
  };
}

/** Each of the first n numbers once. */
export class Permutation extends ArrayPart {
  private readonly base: number;

  constructor(name: string, length: Length, column: Column, base: number, onePerLine: boolean) {
    // Undoing any inversion lowers this sum, so shrinking heads for the identity.
    const listCost = (values: readonly unknown[]): bigint =>
      (values as number[]).reduce((sum, value, at) => sum + BigInt((value - base - at) * (value - base - at)), 0n);
    super(name, length, { ...column, listCost }, { distinct: true, onePerLine });
    this.base = base;
  }

  override random(draw: Draw, fields: Fields): void {
    const { rng, lengths } = draw;
    if (draw.shape?.values !== undefined) {
      super.random(draw, fields);
      return;
    }
    const values = sequence(this.length.of(fields), (index) => index + this.base);
    const order = lengths === 'max' ? 2 : rng.int(0, 9);
    fields[this.name] = order === 0 ? values : order === 1 ? values.reverse() : rng.shuffle(values);
  }

  /** Keeps the relative order of whatever is left. */
  override refit(old: Fields, fields: Fields, refit: Refit): void {
    const before = old[this.name] as number[];
    const kept = sources(before.length, this.length, fields, refit)?.map((place) => before[place] ?? 0) ?? before;
    const byValue = sequence(kept.length, (index) => index).sort((a, b) => (kept[a] as number) - (kept[b] as number));
    const ranks = kept.slice();
    byValue.forEach((index, rank) => {
      ranks[index] = rank + this.base;
    });
    fields[this.name] = ranks;
  }
}
