import {
  branchingGrid,
  fillRect,
  generator,
  makeGrid,
  mazeGrid,
  noiseGrid,
  transpose,
  zigzagGrid,
} from 'local-judge/format';
import format from './format.ts';
import { sealGoal, snakeToGoal, toInput } from './shapes.ts';

/** More shortest walks than any search can list. */
export const openField = generator(format, { make: (_, size) => toInput(makeGrid(size, size)) });

export const allWalls = generator(format, { make: (_, size) => toInput(makeGrid(size, size, 1)) });

/** Nearly every state is reached, the goal never is, and there are many walls to try removing. */
export const sealedGoal = generator(format, {
  params: { density: { min: 0, max: 0.4, default: 0.1 } },
  make: (rng, size, { density }) => {
    const grid = noiseGrid(rng, size, size, density);
    // An open top row keeps chance from walling the start in.
    grid[0]?.fill(0);
    return toInput(sealGoal(grid, 2));
  },
});

/** The most states of all: one wall by the start opens the whole field a second time. */
export const everyState = generator(format, {
  make: (_, size) =>
    toInput(
      sealGoal(
        makeGrid(size, size, (row, column) => (row === 1 && column === 1 ? 1 : 0)),
        1,
      ),
    ),
});

/** An answer of about half the cells, since the break must be saved for the goal. */
export const sealedSnake = generator(format, { make: (_, size) => toInput(sealGoal(snakeToGoal(size, size, 1), 1)) });

/** An answer of about two thirds of the cells. */
export const longestWalk = generator(format, { make: (_, size) => toInput(sealGoal(zigzagGrid(size), 1)) });

/** A long answer in which the break is free to use, mostly up and down. */
export const thickSnake = generator(format, { make: (_, size) => toInput(transpose(snakeToGoal(size, size, 2))) });

/** Tens of thousands of states lie equally far from the start, and the way to the goal leads through one of them. */
export const branches = generator(format, {
  // The tree grows in jumps, which would bend the curve of `judge growth`.
  size: { min: format.maxSize },
  make: (_, size) => {
    const { grid, root, leaf } = branchingGrid(size, 3);
    fillRect(grid, { row: 0, column: 0, width: root + 1 }, 0);
    fillRect(grid, { row: 0, column: root, height: root }, 0);
    fillRect(grid, { row: leaf, column: leaf, height: size - leaf }, 0);
    fillRect(grid, { row: size - 1, column: leaf, width: size - leaf }, 0);
    return toInput(sealGoal(grid, 1));
  },
});

export const largeMaze = generator(format, {
  make: (rng, size) => toInput(mazeGrid(rng, size - 1 + (size % 2), size - 1 + (size % 2))),
});

/** Dense enough that the walk winds and the break matters. */
export const denseNoise = generator(format, {
  params: { density: { min: 0.2, max: 0.45, default: 0.33 } },
  make: (rng, size, { density }) => {
    const nearAnEnd = (sum: number): boolean => Math.min(sum, 2 * size - 2 - sum) < size / 50;
    return toInput(makeGrid(size, size, (row, column) => (!nearAnEnd(row + column) && rng.chance(density) ? 1 : 0)));
  },
});

export const wideStrip = generator(format, {
  make: (_, size) => toInput(transpose(snakeToGoal(size, Math.min(size, 4), 1))),
});

export const tallStrip = generator(format, { make: (_, size) => toInput(snakeToGoal(size, Math.min(size, 3), 1)) });
