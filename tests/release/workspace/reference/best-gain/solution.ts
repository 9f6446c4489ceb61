import { readFileSync } from 'node:fs';

export function solve(input: string): string {
  let [lowest, best] = [Number.POSITIVE_INFINITY, 0];
  for (const price of input.trim().split(/\s+/).slice(1).map(Number)) {
    lowest = Math.min(lowest, price);
    best = Math.max(best, price - lowest);
  }
  return `${best}\n`;
}

if (process.argv[1] === import.meta.filename) process.stdout.write(solve(readFileSync(0, 'utf8')));
