import { paintGrid } from '../grid/grid.ts';
import { mazeGrid, snakeGrid } from '../grid/layouts.ts';
import { type Draw, sequence } from '../refit.ts';
import type { Shape } from '../shape.ts';
import type { Domain } from '../values/item.ts';
import { ascendingValues } from './lists.ts';

/** A grid with at most this many kinds of cell is taken for a map, and one with more for numbers. */
export const MAP_SYMBOLS = 6;

/** One corridor through the whole map, or numbers that rise along it. `swapped` is for maps whose 1 is free. */
export function snake(swapped: boolean): Shape['grid'] {
  return (rows, columns, domain, draw) => {
    const [free, wall] = freeAndWall(domain, draw);
    if (domain.count <= MAP_SYMBOLS)
      return paintGrid(snakeGrid(rows, columns), swapped ? wall : free, swapped ? free : wall);
    const values = ascendingValues(rows * columns, domain, draw);
    const rowAt = (row: number): unknown[] => values.slice(row * columns, (row + 1) * columns);
    return sequence(rows, (row) => (row % 2 === 0 ? rowAt(row) : rowAt(row).reverse()));
  };
}

export function maze(rows: number, columns: number, domain: Domain, draw: Draw): unknown[][] {
  const [free, wall] = freeAndWall(domain, draw);
  return paintGrid(mazeGrid(draw.rng, rows, columns), free, wall);
}

export function checkerboard(rows: number, columns: number, domain: Domain, draw: Draw): unknown[][] {
  const ends = [domain.extreme('min', draw), domain.extreme('max', draw)];
  const symbols = domain.count <= MAP_SYMBOLS ? freeAndWall(domain, draw) : ends;
  return sequence(rows, (row) => sequence(columns, (column) => symbols[(row + column) % 2]));
}

function freeAndWall(domain: Domain, draw: Draw): unknown[] {
  const allowed = (symbol: string): string | undefined => (domain.fault(symbol) === undefined ? symbol : undefined);
  const free = allowed('.') ?? domain.simplest;
  return [free, allowed('#') ?? domain.alternatives(free)[0] ?? domain.extreme('max', draw)];
}
