// Two-dimensional prefix sums: O(NM) to build, then O(1) for each query.
import { readFileSync } from 'node:fs';

export function solve(input: string): string {
  const next = numberReader(input);
  const [n, m] = [next(), next()];
  // No sum passes 300 * 300 * 10000, so 32 bits are enough. Row 0 and column 0 stay zero.
  const sums = new Int32Array((n + 1) * (m + 1));
  const upTo = (row: number, column: number): number => sums[row * (m + 1) + column] as number;
  for (let row = 1; row <= n; row++) {
    for (let column = 1; column <= m; column++) {
      sums[row * (m + 1) + column] = next() + upTo(row - 1, column) + upTo(row, column - 1) - upTo(row - 1, column - 1);
    }
  }
  let output = '';
  for (let queries = next(); queries > 0; queries--) {
    const [i, j, x, y] = [next(), next(), next(), next()];
    // What lies above and what lies to the left share a corner, which must be added back.
    output += `${upTo(x, y) - upTo(i - 1, y) - upTo(x, j - 1) + upTo(i - 1, j - 1)}\n`;
  }
  return output;
}

/** Reads digits in place, which is several times faster than splitting. */
function numberReader(text: string): () => number {
  let at = 0;
  return () => {
    while (at < text.length && text.charCodeAt(at) < 48) at++;
    const negative = text[at - 1] === '-';
    let value = 0;
    while (at < text.length && text.charCodeAt(at) >= 48) value = value * 10 + text.charCodeAt(at++) - 48;
    return negative ? 0 - value : value;
  };
}

if (process.argv[1] === import.meta.filename) process.stdout.write(solve(readFileSync(0, 'utf8')));
