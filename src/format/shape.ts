import type { Draw } from './refit.ts';
import type { Rng } from './rng.ts';
import type { Domain } from './values/item.ts';

/** What each kind of part is to look like. A part of a kind that it leaves out is random. */
export interface Shape {
  /** Pins columns, by label, to an end of their range. A length may also be `half` the size, or about its `root`. */
  readonly ends?: Readonly<Record<string, 'min' | 'max' | 'half' | 'root'>>;
  /** Keeps lengths, by label, further below the size. */
  readonly caps?: Readonly<Record<string, number>>;
  /** Shares a capped sum evenly among the tests, where otherwise the first ones take it all. */
  readonly evenTests?: boolean;
  /** A list, or a column of a list of records. Undefined leaves that one random. */
  readonly values?: (count: number, domain: Domain, draw: Draw) => unknown[] | undefined;
  /** The two ends of a range or a query, in the entry `index` of `count`. */
  readonly pairs?: (index: number, count: number, min: number, max: number, rng: Rng) => readonly [number, number];
  /** An integer that stands in no list. */
  readonly singles?: (domain: Domain, draw: Draw) => unknown;
  readonly string?: (length: number, letters: string, rng: Rng) => string;
  readonly grid?: (rows: number, columns: number, domain: Domain, draw: Draw) => unknown[][];
  readonly tree?: TreeShape;
  readonly graph?: (vertices: number, edges: number, directed: boolean, rng: Rng) => ShapedEdge[];
  /** The word of the operation `index` of `count`. */
  readonly operations?: (words: readonly string[], index: number, count: number, rng: Rng) => string;
}

export interface TreeShape {
  /** The parent of each vertex from 2 on, which is an earlier one. */
  parent(child: number, vertices: number, rng: Rng): number;
  /** Whether the vertices are then renumbered, and the edges shuffled. */
  readonly shuffled?: boolean;
  /** Whether the edge to this child is written child first. */
  flipped?(child: number, vertices: number): boolean;
}

export interface ShapedEdge {
  readonly u: number;
  readonly v: number;
  /** Where its weight lies, from 0 for the least to 1 for the greatest. */
  readonly weight?: number;
}
