import { generator, type InputGenerator, makeGrid, type Rng } from 'local-judge/format';
import format from './format.ts';
import { anyQuery, type Input, MAX_SIDE, MAX_VALUE, type Query, toInput } from './shapes.ts';

export const uniform = tables([1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 10, 16, 30, 60, 120], anyShape, wideValue);
/** Many sums are zero or repeat, which trips a cache that takes 0 or -1 to mean "not known yet". */
export const smallValues = tables([2, 3, 3, 4, 5, 6, 8, 12, 25, 70], anyShape, (rng) => rng.int(-1, 1));
export const extremeValues = tables([1, 2, 3, 4, 6, 10, 40], anyShape, (rng) => rng.pick([-MAX_VALUE, MAX_VALUE]));
export const negative = tables([1, 2, 3, 5, 9, 33], anyShape, (rng) => rng.int(-MAX_VALUE, -1));
export const zeros = tables([1, 4], anyShape, () => 0);
export const oneRow = tables([2, 3, 7, 300], (_, side) => [1, side], wideValue);
export const oneColumn = tables([2, 3, 7, 300], (_, side) => [side, 1], wideValue);

/** A table so small that the queries cover its every sub-rectangle, most of them more than once. */
export const manyQueries = tables(
  [20, 50, 200, 500, 1000, 3000],
  (rng, side) => [rng.int(1, Math.min(side, 5)), rng.int(1, Math.min(side, 5))],
  wideValue,
);

/** Every side of a query lies on an edge of the table, or next to one. */
export const corners = generator(format, {
  suite: [4, 300],
  make: (rng, size) => {
    const side = Math.min(size, MAX_SIDE);
    const span = (): number[] =>
      [0, 0].map(() => rng.pick([1, Math.min(2, side), Math.max(1, side - 1), side])).sort((a, b) => a - b);
    return toInput(
      makeGrid(side, side, () => wideValue(rng)),
      size,
      () => {
        const [[i = 1, x = 1], [j = 1, y = 1]] = [span(), span()];
        return { i, j, x, y };
      },
    );
  },
});

function tables(
  suite: number[],
  shape: (rng: Rng, side: number) => [number, number],
  value: (rng: Rng) => number,
): InputGenerator<Input> {
  return generator(format, {
    suite,
    make: (rng, size) => {
      const table = makeGrid(...shape(rng, Math.min(size, MAX_SIDE)), () => value(rng));
      return toInput(table, size, (n, m) => edgyQuery(rng, n, m));
    },
  });
}

function anyShape(rng: Rng, side: number): [number, number] {
  const other = rng.int(Math.ceil(side / 3), side);
  return rng.chance(0.5) ? [side, other] : [other, side];
}

function wideValue(rng: Rng): number {
  return rng.int(-MAX_VALUE, MAX_VALUE);
}

/** Often on an edge of the table, or one cell thick. */
function edgyQuery(rng: Rng, n: number, m: number): Query {
  const { i, j, x, y } = anyQuery(rng, n, m);
  const [top, left] = [rng.chance(0.2) ? 1 : i, rng.chance(0.2) ? 1 : j];
  return { i: top, j: left, x: rng.pick([x, x, x, top, n]), y: rng.pick([y, y, y, left, m]) };
}
