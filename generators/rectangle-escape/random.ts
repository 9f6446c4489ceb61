import {
  corridorGrid,
  fillRect,
  type Grid,
  generator,
  type InputGenerator,
  makeGrid,
  mazeGrid,
  noiseGrid,
  type Passage,
  type Rng,
  roomGrid,
} from 'local-judge/format';
import format from './format.ts';
import { type Input, type Place, reversed, toInput, transposed, turned, withFarthestTarget } from './shapes.ts';

/** `crowding` is the expected number of walls under the rectangle. */
export const scattered = generator(format, {
  params: { crowding: { min: 0.15, max: 0.6 } },
  suite: [2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10, 12, 16, 24, 50, 150],
  make: (rng, size, { crowding }) => {
    const [n, m] = sides(rng, size);
    const [h, w] = [side(rng, n), side(rng, m)];
    const start: Place = [rng.int(1, n - h + 1), rng.int(1, m - w + 1)];
    return withFarthestTarget(toInput(noiseGrid(rng, n, m, crowding / (h * w)), h, w, start));
  },
});

export const maze = exactFit(mazeGrid, [5, 7, 9, 12, 16, 25, 40, 120]);
export const corridors = exactFit(corridorGrid, [4, 6, 8, 11, 20, 60]);
export const rooms = exactFit(roomGrid, [6, 9, 14, 30, 80]);

/** One wall under the target, at each corner in turn as the size rises. */
export const coveredTarget = generator(format, {
  size: { min: 4 },
  suite: [4, 5, 6, 7, 12, 13, 14, 15],
  make: (rng, size) => {
    const [h, w] = [rng.int(2, Math.max(2, size >> 2)), rng.int(2, Math.max(2, size >> 2))];
    const margin = size >= 8 ? 1 : 0;
    const [top, left] = [size - h - margin, size - w - margin];
    const grid = makeGrid(size, size);
    fillRect(grid, { row: top + (size & 1 ? h - 1 : 0), column: left + (size & 2 ? w - 1 : 0) }, 1);
    return toInput(grid, h, w, [1, 1], [top + 1, left + 1]);
  },
});

/** Posts all round, with gaps one cell too narrow: any cell that a move forgets to check lets the rectangle through. */
export const fence = generator(format, {
  size: { min: 12 },
  suite: [12, 13, 18, 19, 24, 25, 36, 37],
  make: (rng, size) => {
    const most = Math.floor(size / 6);
    const [h, w] = rng.chance(0.5) ? [most, rng.int(2, most)] : [rng.int(2, most), most];
    const onFence = (row: number, column: number): boolean =>
      Math.min(row, column) >= 1 && Math.max(row, column) <= 4 && (row % 3 === 1 || column % 3 === 1);
    const isPost = (row: number, column: number): boolean =>
      row % h === 0 && column % w === 0 && onFence(row / h, column / w);
    const input = toInput(
      makeGrid(size, size, (row, column) => (isPost(row, column) ? 1 : 0)),
      h,
      w,
      [2 * h + 1, 2 * w + 1],
    );
    return size % 2 === 0 ? input : reversed(input);
  },
});

/** A wall cuts the grid in two, so only a rectangle that hangs over the edge, or wraps round, gets across. */
export const divided = generator(format, {
  size: { min: 5 },
  suite: [5, 6, 7, 8],
  make: (rng, size) => {
    const m = rng.int(2, size);
    const grid = makeGrid(size, m);
    const [h, w] = [rng.int(1, 2), rng.int(1, 2)];
    fillRect(grid, { row: 2, column: w - 1, width: m - 2 * (w - 1) || 1 }, 1);
    const input = size & 1 ? toInput(grid, h, w) : reversed(toInput(grid, h, w));
    return size & 2 ? transposed(input) : input;
  },
});

/** The rectangle is as tall or as wide as the grid, or one cell short of it. */
export const snug = generator(format, {
  suite: [2, 3, 4, 5, 6, 7, 9, 12],
  make: (rng, size) => {
    const n = rng.int(2, size);
    const [h, w] = [n - rng.int(0, 1), rng.int(1, size - 1)];
    const input = withFarthestTarget(toInput(noiseGrid(rng, n, size, 0.5 / (n * size)), h, w));
    return size % 2 === 0 ? input : transposed(input);
  },
});

/** One wall at the side of a passage that the rectangle fills, so that leaning out of the grid would get past. */
export const blockedPassage = generator(format, {
  size: { min: 5 },
  suite: [5, 6, 7, 8],
  make: (rng, size) => {
    const h = rng.int(2, size);
    const grid = makeGrid(h, size);
    fillRect(grid, { row: size & 1 ? h - 1 : 0, column: 2 }, 1);
    const input = toInput(grid, h, rng.int(1, 2));
    return size & 2 ? transposed(input) : input;
  },
});

/** Every move runs into a whole row of walls: 256 of them wrap a count kept in a byte to zero. */
export const solidRow = generator(format, {
  suite: [256],
  make: (_, size) => toInput(makeGrid(2, size, 1), 1, size),
});

/** The rectangle fills the grid from side to side, and slides to the other end. */
export const slide = generator(format, {
  suite: [2, 3, 4, 5, 300, 301, 302, 303],
  make: (rng, size) => {
    const h = rng.int(2, Math.min(size, 6));
    return turned(toInput(makeGrid(h, size), h, rng.int(1, size - 1)), size);
  },
});

/** The target is next door, but the only way there leads round the far end of a wall. */
export const detour = generator(format, {
  size: { min: 5 },
  suite: [8, 9, 10, 11, 997, 998, 999, 1000],
  make: (rng, size) => {
    const [h, w] = [rng.int(1, 2), rng.int(1, 2)];
    const grid = makeGrid(size, 2 * w + 1, (row, column) => (column === w && row < size - h ? 1 : 0));
    return turned(toInput(grid, h, w, [1, 1], [1, w + 2]), size);
  },
});

/** A long rectangle meets one wall, with its far end alone, and must step aside. */
export const farEnd = generator(format, {
  size: { min: 4 },
  suite: [257, 258, 259, 260, 997, 998, 999, 1000],
  make: (_, size) => {
    const grid = makeGrid(size, 3, (row, column) => (row === size - 1 && column === 1 ? 1 : 0));
    return turned(toInput(grid, size - 1, 1, [2, 1], [2, 3]), size);
  },
});

/** Passages exactly as wide as the rectangle. */
function exactFit(
  layout: (rng: Rng, n: number, m: number, passage: Passage) => Grid,
  suite: number[],
): InputGenerator<Input> {
  return generator(format, {
    suite,
    make: (rng, size) => {
      const [n, m] = sides(rng, size);
      const [height, width] = [side(rng, n), side(rng, m)];
      const input = withFarthestTarget(toInput(layout(rng, n, m, { height, width }), height, width));
      const trip = rng.chance(0.5) ? input : reversed(input);
      return rng.chance(0.5) ? trip : transposed(trip);
    },
  });
}

function sides(rng: Rng, size: number): [number, number] {
  const other = rng.int(Math.max(2, size >> 1), size);
  return rng.chance(0.5) ? [size, other] : [other, size];
}

/** Small enough to leave room to move. */
function side(rng: Rng, length: number): number {
  return rng.int(1, Math.min(Math.ceil(length / 3), 3 + (length >> 4)));
}
