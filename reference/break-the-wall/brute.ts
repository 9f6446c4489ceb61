// verdict: TLE
// Removes each wall in turn and searches the whole grid again: O((NM)^2).
import { readFileSync } from 'node:fs';

export function solve(input: string): string {
  const rows = input.trim().split(/\s+/).slice(2);
  const open = rows.map((row) => [...row].map((cell) => cell === '0'));
  let best = shortestWalk(open);
  for (const row of open) {
    for (let column = 0; column < row.length; column++) {
      if (row[column]) continue;
      row[column] = true;
      best = Math.min(best, shortestWalk(open));
      row[column] = false;
    }
  }
  return `${best === Infinity ? -1 : best}\n`;
}

function shortestWalk(open: boolean[][]): number {
  const [n, m] = [open.length, open[0]?.length ?? 0];
  const seen = new Uint8Array(n * m).fill(1, 0, 1);
  const queue: [row: number, column: number, length: number][] = [[0, 0, 1]];
  for (const [row, column, length] of queue) {
    if (row === n - 1 && column === m - 1) return length;
    for (const [r, c] of [
      [row + 1, column],
      [row - 1, column],
      [row, column + 1],
      [row, column - 1],
    ] as const) {
      if (!open[r]?.[c] || seen[r * m + c]) continue;
      seen[r * m + c] = 1;
      queue.push([r, c, length + 1]);
    }
  }
  return Infinity;
}

if (process.argv[1] === import.meta.filename) process.stdout.write(solve(readFileSync(0, 'utf8')));
