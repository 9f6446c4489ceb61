// Breadth-first search over the rectangle's top-left cell: O(NM).
// Prefix sums count the walls under the rectangle in O(1), whatever its size.
import { readFileSync } from 'node:fs';

export function solve(input: string): string {
  const next = numberReader(input);
  const [n, m] = [next(), next()];
  // Cell (row, column) is at row * stride + column. Row 0 and column 0 are padding.
  const stride = m + 1;
  const walls = new Int32Array((n + 1) * stride);
  const wallsUpTo = (cell: number): number => walls[cell] as number;
  for (let row = 1; row <= n; row++) {
    for (let cell = row * stride + 1, inRow = 0; cell <= row * stride + m; cell++) {
      inRow += next();
      walls[cell] = wallsUpTo(cell - stride) + inRow;
    }
  }
  const [h, w] = [next(), next()];
  const start = next() * stride + next();
  const target = next() * stride + next();

  // A place is open if the rectangle fits there and the search has not been there yet.
  const open = new Uint8Array((n + 2) * stride);
  for (let row = 1; row + h - 1 <= n; row++) {
    for (let column = 1; column + w - 1 <= m; column++) {
      const above = (row - 1) * stride + column - 1;
      const below = above + h * stride;
      const covered = wallsUpTo(below + w) - wallsUpTo(below) - wallsUpTo(above + w) + wallsUpTo(above);
      if (covered === 0) open[row * stride + column] = 1;
    }
  }
  return `${fewestMoves(open, [1, stride, -1, -stride], start, target)}\n`;
}

function fewestMoves(open: Uint8Array, steps: number[], start: number, target: number): number {
  const queue = new Int32Array(open.length);
  queue[0] = start;
  open[start] = 0;
  for (let head = 0, tail = 1, moves = 0; head < tail; moves++) {
    for (const levelEnd = tail; head < levelEnd; head++) {
      const place = queue[head] as number;
      if (place === target) return moves;
      for (const step of steps) {
        if (open[place + step] !== 1) continue;
        open[place + step] = 0;
        queue[tail++] = place + step;
      }
    }
  }
  return -1;
}

/** Reads digits in place: splitting would make a million strings. */
function numberReader(text: string): () => number {
  let at = 0;
  return () => {
    while (at < text.length && text.charCodeAt(at) < 48) at++;
    let value = 0;
    while (at < text.length && text.charCodeAt(at) >= 48) value = value * 10 + text.charCodeAt(at++) - 48;
    return value;
  };
}

if (process.argv[1] === import.meta.filename) process.stdout.write(solve(readFileSync(0, 'utf8')));
