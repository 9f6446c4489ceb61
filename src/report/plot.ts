import { formatMs } from '../base/units.ts';
import type { Point } from '../growth/fit-times.ts';
import { dim, terminalWidth } from './terminal.ts';

export interface Plot {
  points: readonly Point[];
  /** Where the curve is expected to end, beyond the last point. */
  projected?: Point;
  limitMs: number;
  sizeName: string;
}

const ROWS = 11;
const MAX_COLUMNS = 52;
const LABEL_WIDTH = 9;

/** Time against size with both axes logarithmic, so that a power is a straight line. */
export function plotLines({ points, projected, limitMs, sizeName }: Plot): string[] {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first === last) return [];
  const end = projected ?? last;
  const columns = Math.max(16, Math.min(MAX_COLUMNS, terminalWidth() - LABEL_WIDTH - 12));
  const times = [...points, end].map(({ cpuMs }) => Math.max(0.01, cpuMs));
  // A limit far above the curve would squash it flat.
  const showsLimit = limitMs < 10 * Math.max(...times);
  const range = showsLimit ? [...times, limitMs] : times;
  const [lowMs, highMs] = [Math.min(...range), Math.max(...range, 2 * Math.min(...range))];
  const rowOf = (ms: number): number => place(Math.max(lowMs, ms), lowMs, highMs, ROWS);
  const columnOf = (size: number): number => place(size || 1, first.size || 1, end.size, columns);

  const limitRow = showsLimit ? rowOf(limitMs) : -1;
  const grid = Array.from({ length: ROWS }, (_, row) => Array<string>(columns).fill(row === limitRow ? '-' : ' '));
  const mark = ({ size, cpuMs }: Point, symbol: string): void =>
    void grid[rowOf(cpuMs)]?.splice(columnOf(size), 1, symbol);
  if (projected) {
    const [from, to] = [columnOf(last.size), columns - 1];
    for (let column = from + 2; column < to; column += 2) {
      const between = (a: number, b: number): number => a * (b / a) ** ((column - from) / (to - from));
      mark({ size: between(last.size, end.size), cpuMs: between(last.cpuMs, end.cpuMs) }, '·');
    }
    mark(projected, 'o');
  }
  for (const point of points) mark(point, '*');

  const labels = new Map([
    [0, lowMs],
    [ROWS - 1, highMs],
    [limitRow, limitMs],
  ]);
  const rows = grid.map((cells, row) => {
    const ms = labels.get(row);
    const label = dim(`${(ms === undefined ? '' : formatLongMs(ms)).padStart(LABEL_WIDTH)} │`);
    return `${label}${cells.join('')}${row === limitRow ? ' limit' : ''}`.trimEnd();
  });
  const [left, right] = [`${sizeName} = ${first.size}`, String(end.size)];
  const margin = ' '.repeat(LABEL_WIDTH + 1);
  return [
    ...rows.reverse(),
    dim(`${margin}└${'─'.repeat(columns)}`),
    dim(`${margin} ${left} ${right.padStart(columns - left.length - 1)}`),
    dim(`${margin} * measured${projected ? ', o projected' : ''}; log scales`),
  ];
}

const LONG_UNITS: [name: string, ms: number][] = [
  ['years', 31_557_600_000],
  ['days', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
];

/** A projection may run to years. */
export function formatLongMs(ms: number): string {
  const [name, unitMs] = LONG_UNITS.find(([, each]) => ms >= 2 * each) ?? [];
  return unitMs ? `${Number((ms / unitMs).toPrecision(2))} ${name}` : formatMs(ms);
}

function place(value: number, low: number, high: number, cells: number): number {
  return Math.round(((cells - 1) * Math.log(value / low)) / Math.log(high / low));
}
