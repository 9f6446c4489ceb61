import {
  branchingGrid,
  fillRect,
  generator,
  type InputGenerator,
  makeGrid,
  mazeGrid,
  snakeGrid,
  zigzagGrid,
} from 'local-judge/format';
import format from './format.ts';
import { type Input, reversed, toInput, transposed, withFarthestTarget } from './shapes.ts';

/** The most places, and more shortest paths than any search can list. */
export const openField = emptyGrid(0, 0);
/** Many places times a large area, or a long edge. */
export const bigRectangle = emptyGrid(0.4, 0.4);
export const wideRectangle = emptyGrid(0, 0.5);
export const tallRectangle = emptyGrid(0.5, 0);
export const wholeGrid = emptyGrid(1, 1);

/** Half open and half wall, with the target in the wall: the worst for anything that works wall by wall. */
export const manyWalls = generator(format, {
  params: { side: { min: 0, max: 0.5, default: 0.25 } },
  make: (_, size, { side }) => {
    const grid = makeGrid(size, size);
    fillRect(grid, { row: size >> 1, column: 0, height: size, width: size }, 1);
    return toInput(grid, share(side, size), share(side, size));
  },
});

/** An answer of about half the cells. */
export const snake = generator(format, {
  make: (_, size) => {
    const lanes = size >> 1;
    return toInput(snakeGrid(size, size), 1, 1, [1, 1], [size, lanes % 2 === 0 ? 1 : size]);
  },
});

/** An answer of about two thirds of the cells. */
export const longestPath = generator(format, { make: (_, size) => toInput(zigzagGrid(size), 1, 1) });

/** From the far end back to the first corner, through passages that fit exactly. */
export const largeMaze = generator(format, {
  make: (rng, size) => {
    const [height, width] = [Math.min(2, size), Math.min(3, size)];
    return reversed(withFarthestTarget(toInput(mazeGrid(rng, size, size, { height, width }), height, width)));
  },
});

/** From the last cell, over the whole grid, to a target that is walled in. */
export const sealedTarget = generator(format, {
  make: (_, size) =>
    reversed(
      toInput(
        makeGrid(size, size, (row, column) => (row + column === 1 ? 1 : 0)),
        1,
        1,
      ),
    ),
});

/** Tens of thousands of places lie equally far from the start: the longest queue. */
export const branches = generator(format, {
  // The tree grows in jumps, which would bend the curve of `judge growth`.
  size: { min: format.maxSize },
  make: (_, size) => {
    const { grid, root, leaf } = branchingGrid(size);
    return toInput(grid, 1, 1, [root + 1, root + 1], [leaf + 1, leaf + 1]);
  },
});

/** A large field that is all but empty, where the one wall still costs a long way round. */
export const oneWall = generator(format, {
  size: { min: 4 },
  make: (_, size) => {
    const grid = makeGrid(size, size, (row, column) => (row === size >> 1 && column === size >> 1 ? 1 : 0));
    const [side, row] = [size >> 2, (size >> 1) + 1 - (size >> 3)];
    return toInput(grid, side, side, [row, 1], [row, size - side + 1]);
  },
});

/** A search from the middle spreads in all directions. */
export const fromTheMiddle = generator(format, {
  make: (_, size) => toInput(makeGrid(size, size), 1, 1, [size >> 1, size >> 1], [size, 1]),
});

export const tallStrip = generator(format, { make: (_, size) => strip(size) });
export const wideStrip = generator(format, { make: (_, size) => transposed(strip(size)) });

/** The rectangle's sides are given as shares of the grid's. */
function emptyGrid(height: number, width: number): InputGenerator<Input> {
  return generator(format, {
    params: { height: { min: 0, max: 1, default: height }, width: { min: 0, max: 1, default: width } },
    make: (_, size, shares) => toInput(makeGrid(size, size), share(shares.height, size), share(shares.width, size)),
  });
}

function strip(size: number): Input {
  return withFarthestTarget(toInput(snakeGrid(size, 2), 1, 1));
}

function share(fraction: number, size: number): number {
  return Math.max(1, Math.floor(fraction * size));
}
