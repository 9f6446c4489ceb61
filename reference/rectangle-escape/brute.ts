// verdict: TLE
// Breadth-first search that looks at every cell under the rectangle at every place: O(NMHW).
import { readFileSync } from 'node:fs';

export function solve(input: string): string {
  const numbers = input.trim().split(/\s+/).map(Number);
  const [n = 0, m = 0] = numbers;
  const [h = 0, w = 0, sr = 0, sc = 0, fr = 0, fc = 0] = numbers.slice(-6);
  const fits = (top: number, left: number): boolean => {
    if (top < 1 || left < 1 || top + h - 1 > n || left + w - 1 > m) return false;
    for (let row = top; row < top + h; row++) {
      for (let column = left; column < left + w; column++) if (numbers[1 + (row - 1) * m + column] === 1) return false;
    }
    return true;
  };
  const seen = new Set([`${sr} ${sc}`]);
  const queue: [row: number, column: number, moves: number][] = [[sr, sc, 0]];
  for (const [row, column, moves] of queue) {
    if (row === fr && column === fc) return `${moves}\n`;
    for (const [r, c] of [
      [row + 1, column],
      [row - 1, column],
      [row, column + 1],
      [row, column - 1],
    ] as const) {
      if (seen.has(`${r} ${c}`) || !fits(r, c)) continue;
      seen.add(`${r} ${c}`);
      queue.push([r, c, moves + 1]);
    }
  }
  return '-1\n';
}

if (process.argv[1] === import.meta.filename) process.stdout.write(solve(readFileSync(0, 'utf8')));
