// Breadth-first search over (cell, wall used): O(NM).
// Two walks to one cell are different states if only one has its break left, so each state has its own mark.
import { readFileSync } from 'node:fs';

const FREE = 0;
const WALL = 1;
const OUTSIDE = 2;

export function solve(input: string): string {
  const { cells, stride, start, goal } = readGrid(input);
  const moves = [1, stride, -1, -stride];
  // A state is 2 * cell + walls used. Its length counts the cells walked, and 0 means unvisited.
  const length = new Int32Array(2 * cells.length);
  const queue = new Int32Array(2 * cells.length);
  queue[0] = 2 * start;
  length[2 * start] = 1;
  for (let head = 0, tail = 1; head < tail; head++) {
    const state = queue[head] as number;
    const cell = state >> 1;
    if (cell === goal) return `${length[state]}\n`;
    for (const move of moves) {
      // A second wall, or a step outside, makes this 2 or more.
      const used = (state & 1) + (cells[cell + move] as number);
      const next = 2 * (cell + move) + used;
      if (used > 1 || length[next] !== 0) continue;
      length[next] = (length[state] as number) + 1;
      queue[tail++] = next;
    }
  }
  return '-1\n';
}

/** One flat array with a border around the grid, so that a move needs no range check. */
function readGrid(input: string): { cells: Uint8Array; stride: number; start: number; goal: number } {
  const [height, width, ...rows] = input.trim().split(/\s+/);
  const [n, m] = [Number(height), Number(width)];
  const stride = m + 2;
  const cells = new Uint8Array((n + 2) * stride).fill(OUTSIDE);
  rows.forEach((text, row) => {
    const first = (row + 1) * stride + 1;
    for (let column = 0; column < m; column++) cells[first + column] = text[column] === '1' ? WALL : FREE;
  });
  return { cells, stride, start: stride + 1, goal: n * stride + m };
}

if (process.argv[1] === import.meta.filename) process.stdout.write(solve(readFileSync(0, 'utf8')));
