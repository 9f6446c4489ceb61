import { readFileSync } from 'node:fs';

export function solve(input: string): string {
  const numbers = input.trim().split(/\s+/).map(Number).values();
  const next = (): number => numbers.next().value as number;
  let output = '';
  for (let tests = next(); tests > 0; tests--) {
    const degrees = new Map<number, number>();
    for (let edges = next() - 1; edges > 0; edges--) {
      for (const end of [next(), next()]) degrees.set(end, (degrees.get(end) ?? 0) + 1);
      next();
    }
    output += `${[...degrees.values()].filter((degree) => degree === 1).length}\n`;
  }
  return output;
}

if (process.argv[1] === import.meta.filename) process.stdout.write(solve(readFileSync(0, 'utf8')));
