import { generator, type InputGenerator, makeGrid, type Rng } from 'local-judge/format';
import format from './format.ts';
import { anyQuery, type Input, largeQuery, MAX_SIDE, MAX_VALUE, toInput } from './shapes.ts';

/** The largest and the smallest sums, and the longest output. */
export const allMax = largeQueries(() => MAX_VALUE);
export const allMin = largeQueries(() => -MAX_VALUE);
/** Sums with nine significant digits, which a float cannot hold. */
export const nearMax = largeQueries((rng) => rng.int(MAX_VALUE - 999, MAX_VALUE));
export const mixedSigns = largeQueries((rng) => rng.int(-MAX_VALUE, MAX_VALUE));

export const anyQueries = shaped(1, 1);
export const wideTable = shaped(0.1, 1);
export const tallTable = shaped(1, 0.1);

/** The first query is the whole table; the rest are nearly that, yet too varied to cache. */
function largeQueries(value: (rng: Rng) => number): InputGenerator<Input> {
  return generator(format, {
    size: { name: 'size' },
    params: { margin: { min: 0, max: 0.5, default: 0.05 } },
    make: (rng, k, { margin }) => {
      const table = makeGrid(sideFor(k), sideFor(k), () => value(rng));
      return toInput(table, k, (n, m, index) => largeQuery(rng, n, m, index === 0 ? 0 : margin));
    },
  });
}

function shaped(height: number, width: number): InputGenerator<Input> {
  return generator(format, {
    size: { name: 'size' },
    make: (rng, k) => {
      const table = makeGrid(sideFor(k * height), sideFor(k * width), () => rng.int(-MAX_VALUE, MAX_VALUE));
      return toInput(table, k, (n, m) => anyQuery(rng, n, m));
    },
  });
}

/** The table grows in step with the number of queries, so that a cost stays one power of the size. */
function sideFor(k: number): number {
  return Math.ceil((k * MAX_SIDE) / format.maxSize);
}
