import type { Fields } from './bound.ts';
import type { Block } from './parts/block.ts';
import type { Column } from './parts/part.ts';
import type { Cut, Refit } from './refit.ts';
import type { Domain } from './values/item.ts';

/** The places at which an input can be edited. */
export interface Anatomy {
  /** Outer axes come before the ones inside them. */
  readonly axes: Axis[];
  /** Every declared value but the lengths, which change by cuts. */
  readonly series: Series[];
}

export interface Axis {
  readonly holder: object;
  readonly name: string;
  readonly length: number;
  readonly min: number;
  readonly max: number;
}

export interface Cell {
  readonly holder: Record<string | number, unknown>;
  readonly key: string | number;
  readonly domain: Domain;
  readonly value: unknown;
}

export function dissect(block: Block, value: Fields): Anatomy {
  const axes: Axis[] = [];
  const series = new Map<Column, Series>();
  block.visit(value, value, (column, domain, holder, key) => {
    if (column.isLength && key !== undefined && domain.ints !== undefined) {
      const { min, max } = domain.ints;
      axes.push({ holder, name: key, length: (holder as Fields)[key] as number, min, max });
      return;
    }
    if (!series.has(column)) series.set(column, new Series());
    series.get(column)?.append(domain, holder, key);
  });
  return { axes, series: [...series.values()].filter(({ length }) => length > 0) };
}

export function cutOf({ holder, name }: Axis, from: number, count: number): Cut {
  return { holder, axis: name, from, count };
}

/** A fresh copy of an edited value, with lengths, bounds and rules restored where that is possible. */
export function rebuild(block: Block, value: Fields, options: Pick<Refit, 'draw'> & Partial<Refit>): Fields {
  const { draw, cuts = [], contract = false, refill = false } = options;
  const fields: Fields = {};
  block.refit(value, fields, { draw, cuts, contract, refill, active: {} });
  return fields;
}

interface Stretch {
  readonly start: number;
  readonly domain: Domain;
  readonly holder: Cell['holder'];
  readonly key: string | undefined;
}

/** All the values of one column as a flat list, without an object for each of a million cells. */
export class Series {
  length = 0;
  private readonly stretches: Stretch[] = [];

  append(domain: Domain, holder: Fields | unknown[], key: string | undefined): void {
    const count = key === undefined ? (holder as unknown[]).length : 1;
    if (count > 0) this.stretches.push({ start: this.length, domain, holder: holder as Cell['holder'], key });
    this.length += count;
  }

  at(index: number): Cell {
    const { start, domain, holder, key = index - start } = this.stretches[this.locate(index)] as Stretch;
    return { holder, key, domain, value: holder[key] };
  }

  /** Calls `visit` for the values from `from` up to `to`. */
  each(from: number, to: number, visit: (holder: Cell['holder'], key: Cell['key'], domain: Domain) => void): void {
    for (let index = from, at = this.locate(from); index < to; at++) {
      const { start, domain, holder, key } = this.stretches[at] as Stretch;
      const end = Math.min(to, this.stretches[at + 1]?.start ?? this.length);
      for (; index < end; index++) visit(holder, key ?? index - start, domain);
    }
  }

  private locate(index: number): number {
    let [low, high] = [0, this.stretches.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.stretches[middle] as Stretch).start <= index) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
