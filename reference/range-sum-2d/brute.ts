// verdict: AC, TLE
// Adds up each query afresh: O(KNM), up to 900 million additions.
import { readFileSync } from 'node:fs';

export function solve(input: string): string {
  const numbers = input.trim().split(/\s+/).map(Number);
  const [n = 0, m = 0] = numbers;
  let output = '';
  for (let at = 3 + n * m; at < numbers.length; at += 4) {
    const [i = 0, j = 0, x = 0, y = 0] = numbers.slice(at, at + 4);
    let sum = 0;
    for (let row = i; row <= x; row++) {
      for (let column = j; column <= y; column++) sum += numbers[1 + (row - 1) * m + column] as number;
    }
    output += `${sum}\n`;
  }
  return output;
}

if (process.argv[1] === import.meta.filename) process.stdout.write(solve(readFileSync(0, 'utf8')));
