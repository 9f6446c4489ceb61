import type { Fields } from '../bound.ts';
import { type Draw, type Length, type Refit, sequence, sources } from '../refit.ts';
import { int } from '../values/int.ts';
import { ArrayPart } from './array.ts';

/** Each of the first n numbers once. */
export class Permutation extends ArrayPart {
  private readonly base: number;

  constructor(name: string, label: string, length: Length, base: number) {
    const item = {
      ...int<Fields>(base, (fields) => length.of(fields) - 1 + base),
      boundLabels: { min: String(base), max: base ? length.label : `${length.label} - 1` },
    };
    // Undoing any inversion lowers this sum, so shrinking heads for the identity.
    const listCost = (values: readonly unknown[]): bigint =>
      (values as number[]).reduce((sum, value, at) => sum + BigInt((value - base - at) * (value - base - at)), 0n);
    super(name, length, { label, item, isLength: false, listCost }, { distinct: true });
    this.base = base;
  }

  override random({ rng, lengths }: Draw, fields: Fields): void {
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
