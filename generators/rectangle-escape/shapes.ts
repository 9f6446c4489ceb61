import { fillRect, type Grid, type InputOf, transpose } from 'local-judge/format';
import type format from './format.ts';

export type Input = InputOf<typeof format>;
/** A 1-based row and column. */
export type Place = readonly [number, number];

/** Clears the start, as the problem requires. By default the trip is from the first corner to the last. */
export function toInput(grid: Grid, h: number, w: number, start: Place = [1, 1], target?: Place): Input {
  const [n, m] = [grid.length, grid[0]?.length ?? 0];
  const [sr, sc] = start;
  const [fr, fc] = target ?? [n - h + 1, m - w + 1];
  fillRect(grid, { row: sr - 1, column: sc - 1, height: h, width: w }, 0);
  return { n, m, grid, h, w, sr, sc, fr, fc };
}

export function transposed({ grid, h, w, sr, sc, fr, fc }: Input): Input {
  return toInput(transpose(grid), w, h, [sc, sr], [fc, fr]);
}

export function reversed({ grid, h, w, sr, sc, fr, fc }: Input): Input {
  return toInput(grid, h, w, [fr, fc], [sr, sc]);
}

/** The same trip in one of four directions, by the last two bits of `turn`. */
export function turned(input: Input, turn: number): Input {
  const upright = turn & 1 ? halfTurned(input) : input;
  return turn & 2 ? transposed(upright) : upright;
}

function halfTurned({ n, m, grid, h, w, sr, sc, fr, fc }: Input): Input {
  const place = (row: number, column: number): [number, number] => [n - h + 2 - row, m - w + 2 - column];
  return toInput(grid.map((row) => row.toReversed()).reverse(), h, w, place(sr, sc), place(fr, fc));
}

/** Moves the target as far away as the rectangle can get, so that a mistake anywhere on the way shows. */
export function withFarthestTarget(input: Input): Input {
  const { n, m, grid, h, w, sr, sc } = input;
  const [rows, columns] = [n - h + 1, m - w + 1];
  const closed = blockedPlaces(grid, h, w);
  const queue = [(sr - 1) * m + sc - 1];
  closed[queue[0] as number] = 1;
  for (const place of queue) {
    const [row, column] = [Math.floor(place / m), place % m];
    for (const step of [row > 0 && -m, column > 0 && -1, row + 1 < rows && m, column + 1 < columns && 1]) {
      if (step === false || closed[place + step]) continue;
      closed[place + step] = 1;
      queue.push(place + step);
    }
  }
  const last = queue.at(-1) as number;
  return { ...input, fr: Math.floor(last / m) + 1, fc: (last % m) + 1 };
}

/** Marks each top-left cell from which the rectangle covers a wall, in O(NM) for any size of rectangle. */
function blockedPlaces(grid: Grid, h: number, w: number): Uint8Array {
  const m = grid[0]?.length ?? 0;
  const blocked = new Uint8Array(grid.length * m);
  const freeBelow = new Int32Array(m);
  for (let row = grid.length - 1; row >= 0; row--) {
    for (let column = m - 1, freeRight = 0; column >= 0; column--) {
      freeRight = grid[row]?.[column] ? 0 : freeRight + 1;
      const below = freeRight < w ? 0 : (freeBelow[column] as number) + 1;
      freeBelow[column] = below;
      if (below < h) blocked[row * m + column] = 1;
    }
  }
  return blocked;
}
