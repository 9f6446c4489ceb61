import {
  corridorGrid,
  fillRect,
  type Grid,
  generator,
  type InputGenerator,
  type InputOf,
  makeGrid,
  mazeGrid,
  noiseGrid,
  type Rng,
  roomGrid,
  transpose,
} from 'local-judge/format';
import format from './format.ts';
import { sealGoal, snakeToGoal, toInput } from './shapes.ts';

type Generator = InputGenerator<InputOf<typeof format>>;

/** Densities at which a way through only just exists, or only just does not. */
export const noise = generator(format, {
  params: { density: { min: 0.2, max: 0.55 } },
  suite: [2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 10, 12, 20, 50, 150],
  make: (rng, size, { density }) => toInput(anyShape(rng, size, (n, m) => noiseGrid(rng, n, m, density))),
});

/** Walls thin enough for many different breaks to help, of which one is best. */
export const maze = generator(format, {
  suite: [5, 7, 9, 12, 15, 25, 40, 101],
  make: (rng, size) =>
    toInput(
      anyShape(rng, size, (n, m) =>
        mazeGrid(rng, n | 1, m | 1)
          .slice(0, n)
          .map((row) => row.slice(0, m)),
      ),
    ),
});

export const corridors = generator(format, {
  suite: [5, 7, 10, 16, 60],
  make: (rng, size) => toInput(anyShape(rng, size, (n, m) => corridorGrid(rng, n, m))),
});

export const rooms = generator(format, {
  suite: [6, 9, 14, 30, 80],
  make: (rng, size) => toInput(anyShape(rng, size, (n, m) => roomGrid(rng, n, m))),
});

/** Short cuts tempt all along the way, but the break is needed at the very end. */
export const savedBreak = generator(format, {
  suite: [4, 5, 6, 7, 9, 11, 15, 41],
  make: (rng, size) => {
    const layout = (n: number, m: number): Grid =>
      rng.chance(0.5) ? snakeToGoal(n, m, 1) : noiseGrid(rng, n, m, 0.25);
    return toInput(sealGoal(anyShape(rng, size, layout), 1));
  },
});

/** Every walk needs one break too many. */
export const twoWalls = generator(format, {
  size: { min: 4 },
  suite: [4, 5, 8, 13],
  make: (rng, size) => {
    const grid = noiseGrid(rng, size, rng.int(1, size), 0.1);
    const first = rng.int(1, size - 3);
    for (const row of [first, size % 2 === 0 ? first + 1 : size - 2])
      fillRect(grid, { row, column: 0, width: size }, 1);
    return toInput(rng.chance(0.5) ? grid : transpose(grid));
  },
});

/** One way through solid wall, with one cell of it still to be broken. */
export const tunnel = generator(format, {
  suite: [3, 6, 30, 300],
  make: (rng, size) => {
    const grid = makeGrid(size, size, 1);
    const blocked = rng.int(1, 2 * size);
    for (let [row, column] = [0, 0]; row < size && column < size; ) {
      if (row + column !== blocked) fillRect(grid, { row, column }, 0);
      if (column === size - 1 || (row < size - 1 && rng.chance(0.5))) row++;
      else column++;
    }
    return toInput(grid);
  },
});

export const breakLeftward = blockedSnake((grid) => grid);
export const breakUpward = blockedSnake(transpose);
export const oneRow = line((grid) => grid);
export const oneColumn = line(transpose);

/** The only walk breaks a wall while it heads away from the goal. */
function blockedSnake(turn: (grid: Grid) => Grid): Generator {
  return generator(format, {
    size: { min: 7 },
    suite: [7, 20],
    make: (rng, size) => {
      const grid = snakeToGoal(size, size, 2);
      fillRect(grid, { row: 3, column: rng.int(2, size - 3) }, 1);
      return toInput(turn(grid));
    },
  });
}

/** No wall, one or two, in turn as the size rises. */
function line(turn: (grid: Grid) => Grid): Generator {
  return generator(format, {
    suite: [2, 4, 5, 9, 1000],
    make: (rng, size) => {
      const grid = makeGrid(1, size);
      const inner = rng.shuffle(Array.from({ length: Math.max(0, size - 2) }, (_, index) => index + 1));
      for (const column of inner.slice(0, size % 3)) fillRect(grid, { row: 0, column }, 1);
      return toInput(turn(grid));
    },
  });
}

/** Wide, tall or square, with the longer side at full size. */
function anyShape(rng: Rng, size: number, layout: (rows: number, columns: number) => Grid): Grid {
  const other = rng.int(Math.ceil(size / 2), size);
  const grid = rng.chance(0.5) ? layout(size, other) : layout(other, size);
  return rng.chance(0.5) ? grid : transpose(grid);
}
