import type { Fields } from '../bound.ts';

/** A cap on a sum over the entries of a list. */
export interface Cap {
  /** What is summed, as a person would write it. */
  readonly label: string;
  /** Set if that is one field, or its length, which can then be drawn within what is left. */
  readonly field: string | undefined;
  of(entry: Fields): number;
  most(fields: Fields): number;
}

/** What must hold across the entries of a list. */
export interface Across {
  readonly caps: readonly Cap[];
  /** Each is a set of fields on which no two entries agree. */
  readonly distinct: readonly (readonly string[])[];
  readonly sorted?: { readonly field: string; readonly descending: boolean };
}

export function capOn(field: string, most: number): Cap {
  const of = ({ [field]: value }: Fields): number => (typeof value === 'string' ? value.length : Number(value));
  return { label: field, field, of, most: () => most };
}

/** Follows the entries of one list, and says why one cannot join those before it. */
export class Tally {
  /** What is left of each cap. */
  readonly left: number[];
  private readonly list: string;
  private readonly across: Across;
  private readonly seen: Set<unknown>[];

  /** A `budget` is what an outer list has left of the same sums. */
  constructor(list: string, across: Across, fields: Fields, budget?: Readonly<Record<string, number>>) {
    this.list = list;
    this.across = across;
    this.left = across.caps.map((cap) =>
      Math.min(cap.most(fields), (cap.field ? budget?.[cap.field] : undefined) ?? Infinity),
    );
    this.seen = across.distinct.map(() => new Set());
  }

  /** Adds the entry, unless it has a fault. */
  add(entry: Fields): string | undefined {
    const { caps, distinct } = this.across;
    if (caps.length === 0 && distinct.length === 0) return undefined;
    const costs = caps.map((cap) => cap.of(entry));
    const passed = caps.find((_, index) => (costs[index] as number) > (this.left[index] as number));
    if (passed) return `the sum of ${passed.label} over all ${this.list} must be at most ${passed.most(entry)}`;
    const repeated = this.repeated(entry);
    if (repeated) return `${repeated.join(' ')} must be distinct, but ${keyOf(repeated, entry)} comes twice`;
    for (const [index, cost] of costs.entries()) this.left[index] = (this.left[index] as number) - cost;
    for (const [index, names] of distinct.entries()) this.seen[index]?.add(keyOf(names, entry));
    return undefined;
  }

  /** The fields on which the entry agrees with an earlier one. */
  repeated(entry: Fields): readonly string[] | undefined {
    return this.across.distinct.find((names, index) => {
      // An operation of another kind has no such field.
      return entry[names[0] as string] !== undefined && this.seen[index]?.has(keyOf(names, entry));
    });
  }
}

function keyOf(names: readonly string[], entry: Fields): unknown {
  return names.length === 1 ? entry[names[0] as string] : names.map((name) => entry[name]).join(' ');
}
