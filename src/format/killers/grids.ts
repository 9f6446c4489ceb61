import { mazeGrid, snakeGrid } from '../grid/layouts.ts';
import type { Draw } from '../refit.ts';
import type { GridCell, Shape } from '../shape.ts';
import type { Domain } from '../values/item.ts';
import { ascendingValues } from './lists.ts';

/** A grid with at most this many kinds of cell is taken for a map, and one with more for numbers. */
export const MAP_SYMBOLS = 6;

/** One corridor through the whole map, or numbers that rise along it. `swapped` is for maps whose 1 is free. */
export function snake(swapped: boolean): Shape['grid'] {
  return (rows, columns, domain, draw) => {
    if (domain.count <= MAP_SYMBOLS) return map(snakeGrid(rows, columns), domain, draw, swapped);
    const values = ascendingValues(rows * columns, domain, draw);
    return (row, column) => values[row * columns + (row % 2 === 0 ? column : columns - 1 - column)];
  };
}

export function maze(rows: number, columns: number, domain: Domain, draw: Draw): GridCell {
  return map(mazeGrid(draw.rng, rows, columns), domain, draw, false);
}

export function checkerboard(_rows: number, _columns: number, domain: Domain, draw: Draw): GridCell {
  const ends = [domain.extreme('min', draw), domain.extreme('max', draw)];
  const symbols = domain.count <= MAP_SYMBOLS ? freeAndWall(domain, draw) : ends;
  return (row, column) => symbols[(row + column) % 2];
}

function map(walls: readonly number[][], domain: Domain, draw: Draw, swapped: boolean): GridCell {
  const symbols = freeAndWall(domain, draw);
  return (row, column) => symbols[(walls[row]?.[column] ?? 0) ^ Number(swapped)];
}

function freeAndWall(domain: Domain, draw: Draw): unknown[] {
  const allowed = (symbol: string): string | undefined => (domain.fault(symbol) === undefined ? symbol : undefined);
  const free = allowed('.') ?? domain.simplest;
  return [free, allowed('#') ?? domain.alternatives(free)[0] ?? domain.extreme('max', draw)];
}
