import type { Grid, InputOf, Rng } from 'local-judge/format';
import type format from './format.ts';

export type Input = InputOf<typeof format>;
export type Query = Input['queries'][number];

export const MAX_SIDE = 300;
export const MAX_VALUE = 10_000;

export function toInput(table: Grid, k: number, query: (n: number, m: number, index: number) => Query): Input {
  const [n, m] = [table.length, table[0]?.length ?? 0];
  return { n, m, table, k, queries: Array.from({ length: k }, (_, index) => query(n, m, index)) };
}

export function anyQuery(rng: Rng, n: number, m: number): Query {
  const [a, b, c, d] = [rng.int(1, n), rng.int(1, n), rng.int(1, m), rng.int(1, m)];
  return { i: Math.min(a, b), j: Math.min(c, d), x: Math.max(a, b), y: Math.max(c, d) };
}

/** Each side lies within a share of the table from its edge, so that few such queries are the same. */
export function largeQuery(rng: Rng, n: number, m: number, margin: number): Query {
  const inset = (length: number): number => rng.int(0, Math.floor((length - 1) * margin));
  return { i: 1 + inset(n), j: 1 + inset(m), x: n - inset(n), y: m - inset(m) };
}
