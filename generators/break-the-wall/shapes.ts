import { fillRect, type Grid, type InputOf, snakeGrid } from 'local-judge/format';
import type format from './format.ts';

/** Frees both ends, as the problem requires. */
export function toInput(grid: Grid): InputOf<typeof format> {
  const [n, m] = [grid.length, grid[0]?.length ?? 0];
  fillRect(grid, { row: 0, column: 0 }, 0);
  fillRect(grid, { row: n - 1, column: m - 1 }, 0);
  return { n, m, grid };
}

/** Walls the goal in: one layer takes the break, and two cannot be passed. */
export function sealGoal(grid: Grid, layers: number): Grid {
  const [n, m] = [grid.length, grid[0]?.length ?? 0];
  fillRect(grid, { row: n - 1 - layers, column: m - 1 - layers, height: layers + 1, width: layers + 1 }, 1);
  return grid;
}

/** A snake whose last lane runs to the right and ends at the goal. */
export function snakeToGoal(rows: number, columns: number, wall: number): Grid {
  return snakeGrid(rows - ((rows - 1) % (2 * wall + 2)), columns, { wall });
}
