import { readFileSync } from 'node:fs';

export function solve(input: string): string {
  const [, row = '', ...commands] = input.trim().split('\n');
  const values = row.split(' ').map(Number);
  let output = 'open\n';
  for (const command of commands) {
    const [word, ...rest] = command.split(' ');
    const [first = 0, second = first] = rest.map(Number);
    if (word === 'set') values[first - 1] = second;
    else output += `${values.slice(first - 1, second).reduce((sum, value) => sum + value, 0)}\n`;
  }
  return output;
}

if (process.argv[1] === import.meta.filename) process.stdout.write(solve(readFileSync(0, 'utf8')));
